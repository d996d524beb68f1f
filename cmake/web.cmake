# The workbench: its server, and the page as it was last bundled into web/dist.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
# Newer headers call OpenSSL themselves, which the package does not say.
if("-DCPPHTTPLIB_OPENSSL_SUPPORT" IN_LIST httplib_CFLAGS)
  find_package(OpenSSL REQUIRED COMPONENTS Crypto)
  target_link_libraries(PkgConfig::httplib INTERFACE OpenSSL::Crypto)
endif()

abax_layer(web SOURCES_IN server PUBLIC abax_api abax_study PRIVATE Boost::headers PkgConfig::httplib Threads::Threads)
target_link_libraries(abax_cli PRIVATE abax_web)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/abax)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/web/dist ${PROJECT_BINARY_DIR}/share/abax/web SYMBOLIC)

# The page that needs no server is there only once `./dev site` has built it.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/build/site ${PROJECT_BINARY_DIR}/share/abax/site SYMBOLIC)

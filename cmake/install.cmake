# Everything is found relative to the program or the library, so an install can be moved.
install(TARGETS abax DESTINATION bin COMPONENT program)
install(DIRECTORY games studies DESTINATION share/abax COMPONENT program)
install(DIRECTORY web/dist/ DESTINATION share/abax/web COMPONENT program)
install(FILES ${PROJECT_SOURCE_DIR}/build/site/index.html DESTINATION share/abax/site
  COMPONENT program OPTIONAL)

install(FILES packaging/abax.bash DESTINATION share/bash-completion/completions RENAME abax)
install(FILES README.md DESTINATION share/doc/abax)
install(FILES LICENSE DESTINATION share/doc/abax RENAME copyright)
install(DIRECTORY docs examples DESTINATION share/doc/abax)

# One shared library, which also tells a program that links it where the games are.
set(layers base engine grammar interpreter compiler agents lab explain records study)
add_library(abax_shared SHARED $<TARGET_OBJECTS:abax_kernels>)
foreach(layer ${layers})
  target_sources(abax_shared PRIVATE $<TARGET_OBJECTS:abax_${layer}>)
  install(DIRECTORY ${layer} DESTINATION include/abax FILES_MATCHING PATTERN *.hpp)
endforeach()
target_link_libraries(abax_shared PRIVATE fmt::fmt ICU::i18n ICU::uc TBB::tbb SQLiteCpp
  tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})
target_include_directories(abax_shared INTERFACE $<INSTALL_INTERFACE:include>)
target_compile_features(abax_shared INTERFACE cxx_std_20)
# Source that compiles keeps compiling, but each release has its own binary interface.
set_target_properties(abax_shared PROPERTIES OUTPUT_NAME abax EXPORT_NAME abax
  SOVERSION ${PROJECT_VERSION})
install(TARGETS abax_shared EXPORT abax DESTINATION lib)
install(EXPORT abax NAMESPACE abax:: FILE abaxConfig.cmake DESTINATION lib/cmake/abax)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(abaxConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/abaxConfigVersion.cmake DESTINATION lib/cmake/abax)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Abax contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Write a board game as text, and learn what its rules do")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS g++)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS nlohmann-json3-dev)
set(CPACK_STRIP_FILES ON)
include(CPack)

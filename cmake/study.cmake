find_package(SQLiteCpp REQUIRED)
find_package(tomlplusplus REQUIRED)

abax_layer(study PUBLIC abax_records PRIVATE Boost::headers SQLiteCpp tomlplusplus::tomlplusplus)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/abax)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/studies ${PROJECT_BINARY_DIR}/share/abax/studies SYMBOLIC)

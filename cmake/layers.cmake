# A layer is a folder, built as a library. It sees only its own headers and those of the layers
# that it uses, so a dependency against the arrows fails to compile.
function(abax_layer name)
  cmake_parse_arguments(LAYER "" "SOURCES_IN" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/${LAYER_SOURCES_IN}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  abax_batch(sources)
  add_library(abax_${name} STATIC ${sources})

  set(headers ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${headers}/abax)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${headers}/abax/${name} SYMBOLIC)
  target_include_directories(abax_${name} PUBLIC $<BUILD_INTERFACE:${headers}>)
  target_compile_features(abax_${name} PUBLIC cxx_std_20)
  target_link_libraries(abax_${name} PUBLIC ${LAYER_PUBLIC} PRIVATE ${LAYER_PRIVATE})
endfunction()

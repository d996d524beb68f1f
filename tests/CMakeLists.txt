find_package(Catch2 2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(abax_tests ${sources})
target_link_libraries(abax_tests PRIVATE abax_cli Catch2::Catch2)
target_compile_definitions(abax_tests PRIVATE CATCH_CONFIG_FAST_COMPILE)
target_compile_options(abax_tests PRIVATE -O0)

set(environment ABAX_CACHE=${PROJECT_BINARY_DIR}/test-cache ABAX=$<TARGET_FILE:abax>)
function(abax_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1200)
endfunction()

# One test for each file, so that CTest can spread them over the cores.
list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
foreach(path ${sources})
  get_filename_component(name ${path} NAME_WLE)
  abax_test(${name} abax_tests --filenames-as-tags "[#${name}]")
endforeach()

find_program(PYTEST NAMES pytest-3 pytest)
if(PYTEST AND NOT ABAX_SANITIZE)
  file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
  foreach(path ${scripts})
    get_filename_component(name ${path} NAME_WLE)
    abax_test(${name} ${PYTEST} -q -rs -p no:cacheprovider ${path})
  endforeach()
endif()

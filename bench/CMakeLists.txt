# The yardstick is tuned for the machine that builds it, so it is never installed.
foreach(name yardstick yardstick_dice)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_compile_options(${name} PRIVATE -O3 -march=native)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
add_dependencies(yardstick yardstick_dice)

if(benchmark_FOUND AND ABAX_TESTS)
  add_executable(abax_bench bench.cpp)
  target_link_libraries(abax_bench PRIVATE abax_lab benchmark::benchmark)
  add_dependencies(abax_bench yardstick)
  set_target_properties(abax_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

add_executable(abax_strength EXCLUDE_FROM_ALL strength.cpp)
target_link_libraries(abax_strength PRIVATE abax_lab)

cmake_minimum_required(VERSION 3.20)
project(abax VERSION 0.1.0 LANGUAGES CXX)

option(ABAX_TESTS "Build the tests and benchmarks" ON)
option(ABAX_SANITIZE "Build everything, kernels too, with ASan and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-semantic-interposition)
# A seed gives the same games on every processor, so floating point may not be fused.
add_compile_options(-ffp-contract=off)
if(ABAX_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS ABAX_SANITIZE)
  add_link_options(${sanitizers})
endif()

find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pegtl REQUIRED)
find_package(TBB REQUIRED)

include(cmake/layers.cmake)
abax_layer(engine)
abax_layer(grammar PUBLIC abax_engine fmt::fmt PRIVATE Boost::headers taocpp::pegtl ${CMAKE_DL_LIBS})
abax_layer(interpreter PUBLIC abax_grammar)
abax_layer(compiler PUBLIC abax_grammar PRIVATE Boost::headers ${CMAKE_DL_LIBS})
include(cmake/kernels.cmake)
abax_layer(agents PUBLIC abax_engine PRIVATE fmt::fmt)
abax_layer(lab PUBLIC abax_agents abax_interpreter abax_kernels nlohmann_json::nlohmann_json
  PRIVATE Boost::headers TBB::tbb)
abax_layer(cli PUBLIC abax_lab CLI11::CLI11)
include(cmake/study.cmake)
include(cmake/web.cmake)

add_executable(abax cli/main.cpp)
target_link_libraries(abax PRIVATE abax_cli)
target_compile_definitions(abax_lab PRIVATE ABAX_VERSION="${PROJECT_VERSION}")

# So that programs in the build folder find the games as installed ones do.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/abax)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/games ${PROJECT_BINARY_DIR}/share/abax/games SYMBOLIC)
set_source_files_properties(grammar/catalogue.cpp PROPERTIES
  COMPILE_DEFINITIONS ABAX_CHECKOUT="${PROJECT_SOURCE_DIR}")

if(ABAX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

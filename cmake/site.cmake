# Under Emscripten, the whole build is the workbench as one file: the routes of web/server as
# WebAssembly, inside the page of web/dist.
if(EMSCRIPTEN_VERSION VERSION_LESS 4)
  message(FATAL_ERROR "The site needs Emscripten 4 or later, and this is ${EMSCRIPTEN_VERSION}")
endif()
set(ABAX_BATCH ON CACHE BOOL "")
include(cmake/batches.cmake)

# Only the libraries' own headers are linked in, since the system's others are not for WebAssembly.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
file(CREATE_LINK ${PROJECT_SOURCE_DIR} ${headers}/abax SYMBOLIC)
foreach(header boost/version.hpp fmt/format.h nlohmann/json.hpp tao/pegtl.hpp toml++/toml.h)
  get_filename_component(library ${header} DIRECTORY)
  find_path(${library}_headers ${header} PATHS /usr/local/include /usr/include REQUIRED
    NO_CMAKE_FIND_ROOT_PATH)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libraries)
  file(CREATE_LINK ${${library}_headers}/${library} ${PROJECT_BINARY_DIR}/libraries/${library}
    SYMBOLIC)
endforeach()

set(sources "")
foreach(folder base engine grammar interpreter compiler agents lab explain records study api
    web/server web/worker)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(APPEND sources ${found})
endforeach()
list(FILTER sources EXCLUDE REGEX "/(api/native/[a-z_]+|base/(encoding|parallel|signals)|compiler/(dump|profile)/[a-z_]+|backends/sliced/[a-z_]+|\
study/(earlier_files|merge|records|report|runner|store|workflow)|\
backends/native_engine|backends/bake_main|backends/cpp/(cache|toolchain)|server/http/[a-z_]+)\\.cpp$")
abax_batch(sources)
include(cmake/runtime_text.cmake)

add_executable(abax ${sources})
target_compile_features(abax PRIVATE cxx_std_20)
target_include_directories(abax PRIVATE ${headers} ${PROJECT_BINARY_DIR}/generated)
target_include_directories(abax SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/libraries)
target_compile_definitions(abax PRIVATE ABAX_VERSION="${PROJECT_VERSION}" ABAX_CHECKOUT=""
  FMT_HEADER_ONLY BOOST_NO_CXX98_FUNCTION_BASE)
# Sizes have 32 bits here, so counts of 64 are narrowed to them.
target_compile_options(abax PRIVATE -fwasm-exceptions -msimd128 -ffp-contract=off
  -Wno-c++11-narrowing -include ${PROJECT_SOURCE_DIR}/web/worker/from_chars.hpp)
foreach(path ${sources})
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${path})
  if(name IN_LIST abax_network_sources)
    set_source_files_properties(${path} PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno")
  elseif(path MATCHES "(agents|bytecode|engine|interpreter|grammar_rules)[a-z_/]*\\.cpp$|\
/(lab|study_run|web_worker)\\.cpp$")
    set_source_files_properties(${path} PROPERTIES COMPILE_OPTIONS -O2)
  else()
    set_source_files_properties(${path} PROPERTIES COMPILE_OPTIONS -Oz)
  endif()
endforeach()

# At -O2 the link needs a newer Binaryen than conda-forge gives with Emscripten.
target_link_options(abax PRIVATE -O1 -g0 -fwasm-exceptions -sASSERTIONS=0 -sMODULARIZE
  -sEXPORT_NAME=loadAbax -sENVIRONMENT=worker,node -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH
  -sALLOW_TABLE_GROWTH -sSTACK_SIZE=8MB -sINITIAL_MEMORY=32MB -sEXPORTED_FUNCTIONS=_main,_free
  -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,stringToNewUTF8
  "SHELL:--embed-file \"${PROJECT_SOURCE_DIR}/games@/abax/games\""
  "SHELL:--embed-file \"${PROJECT_SOURCE_DIR}/studies@/abax/studies\"")
file(GLOB_RECURSE games CONFIGURE_DEPENDS games/* studies/*)
set_target_properties(abax PROPERTIES LINK_DEPENDS "${games}" SUFFIX .cjs)
execute_process(COMMAND em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
add_custom_command(TARGET abax POST_BUILD
  COMMAND sh ${PROJECT_SOURCE_DIR}/web/worker/finish.sh ${binaryen} abax.wasm)

set(ABAX_SITE ${PROJECT_BINARY_DIR}/index.html CACHE FILEPATH "The page to write")
file(GLOB page CONFIGURE_DEPENDS web/dist/* web/worker/licences.txt web/site.js)
add_custom_command(OUTPUT ${ABAX_SITE}
  COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${PROJECT_SOURCE_DIR}/web/site.js $<TARGET_FILE:abax>
    ${ABAX_SITE}
  DEPENDS abax ${page} COMMENT "Packing the site")
add_custom_target(site ALL DEPENDS ${ABAX_SITE})

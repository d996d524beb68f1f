# The runtime that heads every kernel, as one string literal for the compiler layer.
set(runtime "")
foreach(part runtime/abi backends/cpp/runtime/prelude runtime/word backends/cpp/runtime/vector
    runtime/foresight runtime/playout backends/cpp/runtime/pool backends/cpp/runtime/exports)
  set(path ${PROJECT_SOURCE_DIR}/compiler/${part}.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(REGEX REPLACE "#(pragma once|include \"[a-z./]+\")\n+" "" text "${text}")
  string(APPEND runtime "${text}\n")
endforeach()
file(CONFIGURE OUTPUT generated/runtime_text.inc CONTENT "R\"runtime(@runtime@)runtime\"\n" @ONLY)

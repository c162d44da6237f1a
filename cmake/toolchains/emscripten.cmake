# Builds for the browser with the Emscripten that is on the PATH, or that EMSDK names. Libraries come only from
# CMAKE_PREFIX_PATH and vcpkg, and must have been built with this file too: it chooses how exceptions and longjmp work.

find_program(KITLOFT_EMCC NAMES emcc emcc.bat PATHS $ENV{EMSDK}/upstream/emscripten NO_CMAKE_FIND_ROOT_PATH)
if(NOT KITLOFT_EMCC)
    message(FATAL_ERROR "Emscripten is missing. Install emsdk 4.0 or later, and activate it in this shell.")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES KITLOFT_EMCC)
string(REGEX REPLACE "emcc([.a-z]*)$" "em-config\\1" kitloft_em_config "${KITLOFT_EMCC}")
execute_process(COMMAND "${kitloft_em_config}" EMSCRIPTEN_ROOT OUTPUT_VARIABLE kitloft_emscripten
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(STRINGS "${kitloft_emscripten}/emscripten-version.txt" kitloft_emscripten_version REGEX "[0-9]")
string(REGEX MATCH "[0-9.]+" kitloft_emscripten_version "${kitloft_emscripten_version}")
if(kitloft_emscripten_version VERSION_LESS 4.0)
    message(FATAL_ERROR "${KITLOFT_EMCC} is version ${kitloft_emscripten_version}. Install emsdk 4.0 or later.")
endif()
file(TO_CMAKE_PATH "${kitloft_emscripten}" kitloft_emscripten)
include("${kitloft_emscripten}/cmake/Modules/Platform/Emscripten.cmake")

list(APPEND CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH})
# In code that adds -fno-exceptions, as HarfBuzz does, emcc would go back to its other kind of longjmp, and fail.
set(CMAKE_C_FLAGS_INIT "-fwasm-exceptions -sSUPPORT_LONGJMP=wasm")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
# The default stack is 64 KiB, which a deeply nested file would overflow.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB")
# Other people's C libraries are half of a game's download.
set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG" CACHE STRING "Flags for C in a release build")

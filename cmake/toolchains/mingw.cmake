# Builds for 64-bit Windows on another system, with MinGW-w64. Libraries come only from CMAKE_PREFIX_PATH and vcpkg.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)

# Debian has two builds of the compiler, and only the one named so has std::thread.
set(kitloft_mingw x86_64-w64-mingw32)
find_program(CMAKE_C_COMPILER NAMES ${kitloft_mingw}-gcc-posix ${kitloft_mingw}-gcc REQUIRED)
find_program(CMAKE_CXX_COMPILER NAMES ${kitloft_mingw}-g++-posix ${kitloft_mingw}-g++ REQUIRED)
find_program(CMAKE_RC_COMPILER NAMES ${kitloft_mingw}-windres REQUIRED)

list(APPEND CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH} /usr/${kitloft_mingw})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kitloft_kind INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kitloft_kind} ONLY)
endforeach()

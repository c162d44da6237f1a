# Finds libraries in a prefix of mocks, which have the names and targets that their makers' builds install.

file(REMOVE_RECURSE ${WORK})
set(prefix ${WORK}/prefix)
function(mock_package folder file target version)
    file(WRITE ${prefix}/share/${folder}/${file}.cmake "add_library(${target} INTERFACE IMPORTED)\n")
    set(separator -version)
    if(file MATCHES "Config$")
        set(separator Version)
    endif()
    file(WRITE ${prefix}/share/${folder}/${file}${separator}.cmake
         "set(PACKAGE_VERSION ${version})\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
endfunction()
mock_package(spng SPNGConfig spng::spng_static 0.7.4)
mock_package(SndFile SndFileConfig SndFile::sndfile 1.2.2)
mock_package(libzip libzip-config libzip::zip 1.11.4)
mock_package(lz4 lz4Config lz4::lz4 1.10.0)
mock_package(xxHash xxHashConfig xxHash::xxhash 0.8.3)
mock_package(zstd zstdConfig zstd::libzstd 1.5.7)
mock_package(OpenAL OpenALConfig OpenAL::OpenAL 1.24.3)
mock_package(SDL2 SDL2Config SDL2::SDL2 2.0.20)
mock_package(pugixml pugixml-config pugixml::pugixml 1.8)
file(WRITE ${WORK}/only_pkg_config/lib/pkgconfig/libspng.pc "Name: libspng\nDescription: PNG\nVersion: 0.7.4\nLibs: -lm\n")

file(WRITE ${WORK}/game/CMakeLists.txt [[
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES NONE)
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
find_program(PKG_CONFIG_EXECUTABLE pkg-config)
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
include(${SOURCE}/cmake/KitloftLibraries.cmake)
kitloft_find_missing(first NEEDS ${WANTED})
kitloft_find_missing(missing NEEDS ${WANTED})
kitloft_explain_missing(why "${missing}")
message(STATUS "Missing [${missing}].${why}")
]])

function(expect name libraries pattern)
    execute_process(COMMAND ${CMAKE_COMMAND} -S ${WORK}/game -B ${WORK}/${name} -G ${GENERATOR} -DSOURCE=${SOURCE}
                            "-DWANTED=${libraries}" ${ARGN}
                    OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT output MATCHES "${pattern}")
        message(SEND_ERROR "${name}: expected \"${pattern}\" in: ${output}")
    endif()
endfunction()

set(mocks -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON)
expect(packages "spng;sndfile;libzip;lz4;xxhash;zstd;openal;sdl2" "Missing \\[\\]" ${mocks})
expect(too_old pugixml "version 1.8. Get pugixml 1.11 or later with .*vcpkg's port pugixml" ${mocks})
expect(too_old_for_the_adapter sdl "it is version 2.0.20. Get SDL 2.0.22 or later" ${mocks})
expect(hidden lz4 "KITLOFT_WITHOUT_lz4 is set" ${mocks} -DKITLOFT_WITHOUT_lz4=ON)

# This system's own libraries are of no use to another.
set(foreign -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_PREFIX_PATH=${WORK}/only_pkg_config)
expect(foreign "spng;zstd" "Missing \\[zstd\\]. Get zstd 1.4 or later with vcpkg's port zstd" ${foreign})

file(WRITE ${WORK}/faulty/share/harfbuzz/harfbuzzConfig.cmake "message(FATAL_ERROR \"This package is faulty.\")\n")
file(WRITE ${WORK}/faulty/lib/pkgconfig/harfbuzz.pc "Name: harfbuzz\nDescription: Text\nVersion: 10.4.0\nLibs: -lm\n")
expect(faulty_package harfbuzz "Missing \\[\\]" -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_PREFIX_PATH=${WORK}/faulty)

# What the tests that build a user's project share. They are given SOURCE, BUILD, WORK, COMPILER, C_COMPILER,
# GENERATOR, FLAGS and LINK_FLAGS.

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(build_outside source name)
    run(${CMAKE_COMMAND} -S ${source} -B ${WORK}/${name} -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER}
        -DCMAKE_C_COMPILER=${C_COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS} "-DCMAKE_EXE_LINKER_FLAGS=${LINK_FLAGS}"
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON --no-warn-unused-cli ${ARGN})
    run(${CMAKE_COMMAND} --build ${WORK}/${name})
endfunction()

# Beyond FLAGS, a user's file gets include folders, definitions and the language standard, and nothing else.
function(expect_no_flags name file)
    file(STRINGS ${WORK}/${name}/compile_commands.json command ENCODING UTF-8 REGEX "\"command\".*/${file}")
    if(NOT command)
        message(FATAL_ERROR "${name} does not compile ${file}")
    endif()
    string(STRIP "${FLAGS}" given)
    string(REPLACE "${given}" "" command "${command}")
    if(command MATCHES " -[WfOmg][^ ]*")
        message(FATAL_ERROR "Kitloft forced${CMAKE_MATCH_0} on ${file}")
    endif()
endfunction()

# Leaves CMake no library to find but threads and SFML.
set(hide_libraries "")
foreach(package PkgConfig glm CLI11 Freetype JPEG nlohmann_json OpenAL pugixml SDL2 SDL3 TinyGLTF ZLIB imgui
                PNG SPNG SndFile Vorbis OpusFile libzip lz4 xxHash zstd harfbuzz libunibreak)
    list(APPEND hide_libraries -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON)
endforeach()

file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})

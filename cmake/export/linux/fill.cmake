# The executable at the top, and its libraries in lib/.

# What every system has, and the graphics drivers, which must match the player's kernel and hardware.
set(system
    "^ld-linux" "^lib(c|m|mvec|dl|rt|pthread|resolv|util|anl|stdc\\+\\+|gcc_s)\\.so"
    "^lib(GL|EGL|GLX|GLESv2|OpenGL|GLdispatch|glapi|drm|vulkan|X11|X11-xcb|xcb)\\.so")
# What talks to the player's desktop, or is loaded by a driver too. The system's copy fits those best, so ours goes in
# lib/fallback, with all that only it needs, for a system that has none.
set(desktop
    "^lib(X[a-z]+|xcb-.+|wayland-.+|xkbcommon.*|decor-0|asound|pulse.*|pipewire.*|jack|dbus-1|systemd|udev)\\.so"
    "^lib(gbm|z|zstd|lzma|bz2|expat|ffi|freetype|fontconfig|harfbuzz)\\.so")

function(find_libraries out)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${EXECUTABLE}" LIBRARIES ${loaded_later} RESOLVED_DEPENDENCIES_VAR found
         PRE_EXCLUDE_REGEXES ${ARGN} CONFLICTING_DEPENDENCIES_PREFIX twice)
    foreach(library IN LISTS twice_FILENAMES)
        list(GET twice_${library} 0 first)
        list(APPEND found "${first}")
    endforeach()
    set(${out} ${found} ${loaded_later} PARENT_SCOPE)
endfunction()
set(loaded_later "")
find_libraries(shipped ${system})
# sdl2-compat loads SDL3 by name, once it runs.
if(shipped MATCHES "([^;]*)/libSDL2-2\\.0\\.so\\.0")
    set(sdl3 "${CMAKE_MATCH_1}/libSDL3.so.0")
    file(STRINGS "${CMAKE_MATCH_0}" names_sdl3 REGEX "libSDL3\\.so\\.0" LIMIT_COUNT 1)
    if(names_sdl3)
        set(loaded_later "${sdl3}")
        find_libraries(shipped ${system})
    endif()
endif()
find_libraries(preferred ${system} ${desktop})
list(TRANSFORM preferred REPLACE ".*/" "")

# The loader looks in the system's folders last, so they are named to put them before lib/fallback.
if(NOT CMAKE_LIBRARY_ARCHITECTURE)
    set(CMAKE_LIBRARY_ARCHITECTURE ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
endif()
set(system_folders /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}:/usr/lib64:/usr/lib)
set(binaries "")
macro(add_binary from to way_to_libraries)
    copy_binary("${from}" "${OUTPUT}/${to}")
    list(APPEND binaries "${OUTPUT}/${to}")
    if("${from}" STREQUAL EXECUTABLE)
        run("${CMAKE_STRIP}" "${OUTPUT}/${to}")
    endif()
    run(patchelf --set-rpath "$ORIGIN${way_to_libraries}:${system_folders}:$ORIGIN${way_to_libraries}/fallback"
        "${OUTPUT}/${to}")
endmacro()
add_binary("${EXECUTABLE}" "${name}" /lib)
foreach(library IN LISTS shipped)
    cmake_path(GET library FILENAME soname)
    if(soname IN_LIST preferred)
        add_binary("${library}" lib/${soname} "")
    else()
        add_binary("${library}" lib/fallback/${soname} /..)
    endif()
endforeach()

execute_process(COMMAND "${CMAKE_OBJDUMP}" -p ${binaries} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
function(newest_version out prefix)
    string(REGEX MATCHALL " ${prefix}_[0-9.]+" versions "${headers}")
    list(TRANSFORM versions REPLACE ".*_" "")
    list(SORT versions COMPARE NATURAL)
    list(POP_BACK versions newest)
    set(${out} "${newest}" PARENT_SCOPE)
endfunction()
newest_version(glibc GLIBC)
newest_version(glibcxx GLIBCXX)
if(glibcxx)
    set(glibcxx ", and a libstdc++ with GLIBCXX_${glibcxx}")
endif()
message(NOTICE "It runs on glibc ${glibc} or later${glibcxx}. Export on an older system to reach more players.")

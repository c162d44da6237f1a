if(EMSCRIPTEN)
    # A browser needs no loader of OpenGL functions, so a header of ours stands in for this one.
    kitloft_found_library(epoxy)
    target_include_directories(kitloft_lib::epoxy INTERFACE ${CMAKE_CURRENT_LIST_DIR}/webgl)
    target_link_options(kitloft_lib::epoxy INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
    return()
endif()
kitloft_find_by_pkg_config(epoxy)
if(TARGET kitloft_lib::epoxy OR PKG_CONFIG_EXECUTABLE)
    return()
endif()

# It has no CMake package, and Windows seldom has pkg-config.
find_path(KITLOFT_EPOXY_FOLDER epoxy/gl.h)
find_library(KITLOFT_EPOXY_LIBRARY epoxy)
if(KITLOFT_EPOXY_FOLDER AND KITLOFT_EPOXY_LIBRARY)
    kitloft_found_library(epoxy ${KITLOFT_EPOXY_LIBRARY})
    target_include_directories(kitloft_lib::epoxy INTERFACE ${KITLOFT_EPOXY_FOLDER})
endif()

# Debian's CMake package for libzip stops CMake unless libzip's tools are installed too, so pkg-config comes first.
if(NOT TARGET libzip::zip)
    kitloft_find_by_pkg_config(libzip)
endif()
kitloft_find_by_package(libzip)

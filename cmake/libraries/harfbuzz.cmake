# The package that HarfBuzz 10.4's own CMake build installs names a wrong include folder, so pkg-config comes first.
if(NOT TARGET harfbuzz::harfbuzz)
    kitloft_find_by_pkg_config(harfbuzz)
endif()
kitloft_find_by_package(harfbuzz)

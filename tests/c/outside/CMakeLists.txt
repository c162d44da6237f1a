# A user's project that knows nothing of C++.
cmake_minimum_required(VERSION 3.22)
project(outside_c LANGUAGES C)

find_package(kitloft REQUIRED COMPONENTS c)
add_executable(own_type ../../../examples/c/own_type.c)
set_target_properties(own_type PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(own_type PRIVATE kitloft::c)

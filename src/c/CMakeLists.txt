kitloft_module(c SOURCES assets.cpp loaders.cpp meshes.cpp)

# A project with only LANGUAGES C must not be asked for C++20, by this target or by the modules behind it.
get_target_property(linked kitloft_c INTERFACE_LINK_LIBRARIES)
list(TRANSFORM linked REPLACE "^kitloft::.+" "$<LINK_ONLY:\\0>")
set_target_properties(kitloft_c PROPERTIES INTERFACE_COMPILE_FEATURES "" INTERFACE_LINK_LIBRARIES "${linked}")

# Such a project also links with its C compiler, which leaves the C++ runtime out.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|c\\+\\+abi|m)$")
foreach(library IN LISTS runtime)
    target_link_libraries(kitloft_c INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
endforeach()

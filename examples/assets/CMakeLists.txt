foreach(name dialogue loaders lifetime)
    kitloft_program(example_assets_${name} SOURCES ${name}.cpp USES assets)
    if(TARGET example_assets_${name} AND KITLOFT_BUILD_TESTS)
        add_test(NAME examples.assets_${name} COMMAND example_assets_${name}
                 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    endif()
endforeach()

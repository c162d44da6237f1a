# Adds to an adapter's tests a file that needs cooked_pictures.hpp, if this build can cook PNGs.
function(kitloft_add_cooked_test target source)
    foreach(library lz4 xxhash spng)
        kitloft_find_library(${library})
    endforeach()
    if(TARGET ${target} AND TARGET kitloft::formats AND TARGET kitloft_lib::lz4 AND TARGET kitloft_lib::xxhash
       AND TARGET kitloft_lib::spng)
        target_sources(${target} PRIVATE ${source})
        target_link_libraries(${target} PRIVATE kitloft::formats)
    endif()
endfunction()

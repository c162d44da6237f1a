kitloft_module(collide SOURCES
    box3.cpp broad_phase.cpp circle_grid.cpp grid.cpp sweep.cpp
    navigation/flow_field.cpp navigation/nav_grid.cpp navigation/path_finder.cpp
    obstacles/builder.cpp obstacles/convex_part.cpp obstacles/obstacles.cpp obstacles/push_out.cpp
    obstacles/slide.cpp obstacles/trapezoids.cpp obstacles/tree.cpp)

# A replay must round alike on every system.
if(TARGET kitloft_collide AND NOT MSVC)
    target_compile_options(kitloft_collide PRIVATE -ffp-contract=off)
endif()

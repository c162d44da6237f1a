kitloft_module(scene SOURCES
    animation.cpp camera.cpp canvas.cpp level.cpp map_drawing.cpp map_shapes.cpp painter.cpp sprite_quad.cpp step.cpp
    placer.cpp image_repeater.cpp tile_collision.cpp transform.cpp framing.cpp steady_view.cpp
    map_nav_grid.cpp map_obstacles.cpp tile_kinds.cpp jolted_view.cpp
    models/model_animator.cpp models/model_drawer.cpp models/model_rays.cpp models/poser.cpp models/stepping.cpp
    models/triangle_tree.cpp
    painting/draw_key.cpp painting/groups.cpp painting/name_checker.cpp painting/shot_painter.cpp
    painting/sorted_sprites.cpp painting/sprite_drawing.cpp painting/sprite_gatherer.cpp
    scenery/box_index.cpp scenery/settling.cpp scenery/waking.cpp)

# An entity may be placed twice in one update, by different code, and both must round alike.
if(TARGET kitloft_scene AND NOT MSVC)
    target_compile_options(kitloft_scene PRIVATE -ffp-contract=off)
endif()

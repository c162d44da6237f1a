kitloft_test(scene SOURCES transform_test.cpp camera_test.cpp sprite_test.cpp level_test.cpp map_drawing_test.cpp model_test.cpp
                     animation_test.cpp camera_follow_test.cpp drawing_options_test.cpp map_editor_match_test.cpp
                     model_animator_test.cpp model_rays_test.cpp layer_grids_test.cpp placed_maps_test.cpp
                     far_out_test.cpp map_obstacles_test.cpp
             USES scene draw_gl NEEDS sdl2)

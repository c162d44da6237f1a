kitloft_test(collide SOURCES boxes_test.cpp circle_grid_test.cpp grid_test.cpp navigation_test.cpp obstacles_test.cpp
                     same_everywhere_test.cpp USES collide)

kitloft_test(collide SOURCES boxes_test.cpp grid_test.cpp USES collide)

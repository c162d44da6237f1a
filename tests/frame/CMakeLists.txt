kitloft_test(frame SOURCES any_world_test.cpp disabled_test.cpp parts_test.cpp plain_painter.cpp scenery_test.cpp USES scene)

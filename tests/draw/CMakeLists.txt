kitloft_test(draw SOURCES geometry_test.cpp renderer_test.cpp USES draw)

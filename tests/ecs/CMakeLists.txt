kitloft_test(ecs USES ecs SOURCES world_test.cpp)

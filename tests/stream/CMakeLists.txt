kitloft_test(stream USES stream formats SOURCES land.cpp loading_test.cpp memory_test.cpp migration_test.cpp)

kitloft_test(stream USES stream formats SOURCES
    collision_test.cpp failure_test.cpp format_test.cpp land.cpp loading_test.cpp memory_test.cpp migration_test.cpp
    observers_test.cpp patch_test.cpp property_test.cpp timing_test.cpp worlds_test.cpp)

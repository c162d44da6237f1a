kitloft_test(scenes USES save formats SOURCES
    clone_test.cpp containers_test.cpp file_test.cpp level_test.cpp live_objects_test.cpp live_world_test.cpp
    memory_test.cpp overwrite_test.cpp relations_test.cpp restructure_test.cpp update_test.cpp write_test.cpp)

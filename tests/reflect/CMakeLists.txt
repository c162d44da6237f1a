kitloft_test(reflect USES reflect SOURCES
    containers_test.cpp damage_test.cpp helpers.cpp json_test.cpp memory_test.cpp round_trip_test.cpp
    saved_relations_test.cpp value_test.cpp versions_test.cpp village.cpp)

kitloft_test(save USES save stage SOURCES
    damage_test.cpp holders_test.cpp round_trip_test.cpp value_test.cpp versions_test.cpp village.cpp)

kitloft_test(reflect USES reflect SOURCES
    archetype_limit_test.cpp
    caravan_helpers.cpp clone_test.cpp copies_test.cpp delta_damage_test.cpp delta_property_test.cpp deltas_test.cpp
    containers_test.cpp damage_test.cpp helpers.cpp json_test.cpp memory_test.cpp round_trip_test.cpp
    saved_relations_test.cpp value_test.cpp versions_test.cpp village.cpp)

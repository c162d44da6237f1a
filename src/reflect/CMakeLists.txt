kitloft_module(reflect SOURCES
    migration.cpp read_json.cpp schema.cpp value.cpp value_walk.cpp write_json.cpp
    saved_game/load_world.cpp saved_game/read_save.cpp saved_game/unknown_relations.cpp saved_game/write_save.cpp)

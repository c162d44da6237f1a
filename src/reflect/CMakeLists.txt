kitloft_module(reflect SOURCES
    transfer/archetype_estimate.cpp
    transfer/capture_world.cpp transfer/captured_state.cpp transfer/clone.cpp transfer/delta_schema.cpp
    transfer/flat_fields.cpp transfer/packed_values.cpp transfer/read_copy.cpp transfer/read_delta.cpp
    transfer/replicator.cpp transfer/state_changes.cpp transfer/world_edit.cpp transfer/write_copy.cpp
    transfer/write_delta.cpp transfer/written_types.cpp
    migration.cpp read_json.cpp schema.cpp value.cpp value_walk.cpp write_json.cpp
    saved_game/load_world.cpp saved_game/read_save.cpp saved_game/unknown_relations.cpp saved_game/write_save.cpp)

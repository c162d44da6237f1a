kitloft_module(stream SOURCES
    collision.cpp context.cpp describe.cpp queries.cpp region_memory.cpp streamer.cpp streaming.cpp
    memory/baseline.cpp memory/entity_writer.cpp memory/record_format.cpp memory/record_store.cpp
    memory/spill_file.cpp memory/tracked_types.cpp
    model/map_model.cpp model/record_reader.cpp model/region_model.cpp model/scene_model.cpp
    phases/clearer.cpp phases/holder.cpp phases/recorder.cpp phases/references.cpp phases/spawner.cpp
    phases/waking.cpp
    regions/anchors.cpp regions/holder_index.cpp regions/layout.cpp regions/migration.cpp regions/active_region.cpp
    regions/region_files.cpp regions/scene_world_file.cpp)

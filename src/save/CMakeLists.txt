kitloft_module(save SOURCES
    components/built_in_types.cpp
    holders/report.cpp holders/search.cpp
    scenes/adoption.cpp scenes/cycles.cpp scenes/draft.cpp scenes/expand.cpp scenes/fingerprint.cpp scenes/hierarchy.cpp
    scenes/instance.cpp scenes/live_merge.cpp scenes/live_model.cpp scenes/live_order.cpp scenes/live_state.cpp
    scenes/live_update.cpp scenes/map_objects.cpp scenes/map_properties.cpp scenes/map_relations.cpp
    scenes/placed_prefab.cpp scenes/plan.cpp scenes/relation_targets.cpp scenes/save_scene.cpp scenes/update.cpp
    scenes/write.cpp scenes/write_contents.cpp)

kitloft_module(ecs SOURCES
    archetypes.cpp batched_changes.cpp changes.cpp commands.cpp deferred.cpp events.cpp guarded_pages.cpp hierarchy.cpp
    clone.cpp despawn.cpp disabled.cpp link_store.cpp relation_filters.cpp relations.cpp scoped_observer.cpp
    loose_component.cpp shared_walk.cpp
    in_place_edits.cpp memory.cpp observers.cpp parallel.cpp reference_checks.cpp restore.cpp schedule.cpp
    snapshot.cpp storage_view.cpp structure.cpp system_plan.cpp table.cpp table_history.cpp tasks.cpp types.cpp walk.cpp
    world.cpp world_access.cpp world_builder.cpp world_history.cpp write_log.cpp)

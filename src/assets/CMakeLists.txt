kitloft_module(assets SOURCES
    accents.cpp asset_group.cpp assets.cpp handle.cpp paths.cpp platform.cpp
    cache/budget.cpp cache/cache.cpp cache/device_charge.cpp cache/handle_index.cpp cache/listing.cpp
    cache/notifier.cpp cache/poller.cpp cache/store.cpp
    files/deferred_reads.cpp files/file_watch.cpp files/folder_notifier.cpp files/folder_source.cpp
    files/folder_watcher.cpp files/memory_source.cpp files/mounts.cpp
    jobs/dependencies.cpp jobs/freeing.cpp jobs/job_queue.cpp jobs/jobs.cpp jobs/live_job_driver.cpp jobs/reading.cpp
    jobs/reloading.cpp jobs/workers.cpp
    loaders/load_context.cpp loaders/loader_set.cpp loaders/reader.cpp
    replay/replay_tape.cpp replay/tape_names.cpp replay/tape_player.cpp
    web/browser_client.cpp web/fetch_index.cpp web/fetch_source.cpp)
# Its JavaScript goes into any program that links its object file.
set_source_files_properties(web/browser_client.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# On Windows, their system header's macros would reach the rest of a unity batch.
set_source_files_properties(files/folder_notifier.cpp platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")

kitloft_module(assets SOURCES
    asset_group.cpp assets.cpp handle.cpp load_context.cpp
    cache_freeing.cpp cache_jobs.cpp cache_reloading.cpp cache_reports.cpp cache_requests.cpp cache_settling.cpp
    cache_tape.cpp holds.cpp loader_set.cpp reader.cpp
    file_watch.cpp folder_source.cpp memory_source.cpp mounts.cpp paths.cpp platform.cpp)

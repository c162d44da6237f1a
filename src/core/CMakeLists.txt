kitloft_module(core SOURCES
    arguments.cpp escape.cpp export_advice.cpp external_jobs.cpp files.cpp log.cpp stop.cpp type_id.cpp worker_pool.cpp)
# On Windows, its system header's macros would reach the rest of a unity batch.
set_source_files_properties(arguments.cpp files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")

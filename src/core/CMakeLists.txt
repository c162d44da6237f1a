kitloft_module(core SOURCES files.cpp log.cpp stop.cpp type_id.cpp worker_pool.cpp)

kitloft_module(core SOURCES log.cpp stop.cpp type_id.cpp worker_pool.cpp)

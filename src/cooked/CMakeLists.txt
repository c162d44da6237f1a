kitloft_module(cooked SOURCES pixels.cpp record.cpp OPTIONAL lz4 xxhash)

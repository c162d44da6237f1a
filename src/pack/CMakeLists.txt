kitloft_module(pack SOURCES archive.cpp zip_source.cpp)

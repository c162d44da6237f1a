kitloft_module(assets SOURCES asset_group.cpp)

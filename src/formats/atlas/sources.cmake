target_sources(kitloft_formats PRIVATE atlas/parse_atlas.cpp atlas/read_atlas.cpp)

target_sources(kitloft_formats PRIVATE po/check_entries.cpp po/entry_reader.cpp po/loaders.cpp)

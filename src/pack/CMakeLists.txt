kitloft_module(pack SOURCES
    archive.cpp game_source.cpp gather.cpp prepare.cpp shared_file.cpp unpack_pixels.cpp write_pack.cpp
    zip_output.cpp zip_source.cpp)
# On Windows, its system header's macros would reach the rest of a unity batch.
set_source_files_properties(shared_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")

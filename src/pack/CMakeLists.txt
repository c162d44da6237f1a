kitloft_module(pack SOURCES archive.cpp game_source.cpp gather.cpp prepare.cpp shared_file.cpp write_pack.cpp zip_output.cpp zip_source.cpp)

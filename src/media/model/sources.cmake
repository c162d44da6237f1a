target_sources(kitloft_media PRIVATE model/model.cpp)

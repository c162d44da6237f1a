target_sources(kitloft_formats PRIVATE cooked/cooked.cpp cooked/cooked_model.cpp cooked/cookers.cpp)

target_sources(kitloft_formats PRIVATE
    cooked/cooked.cpp cooked/cooked_mesh.cpp cooked/cooked_model.cpp cooked/cooked_rig.cpp cooked/cookers.cpp)

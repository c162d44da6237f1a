target_sources(kitloft_media PRIVATE
    model/keyframes.cpp model/model.cpp model/node_names.cpp model/pose.cpp model/posed_mesh.cpp model/rig.cpp
    model/rig_checks.cpp model/rig_index.cpp)
# A pose places the entities that ride on its joints, so a replay needs it to round alike everywhere.
if(NOT MSVC)
    target_compile_options(kitloft_media PRIVATE -ffp-contract=off)
endif()

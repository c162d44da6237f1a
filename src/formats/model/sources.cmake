# The model formats' share of kitloft::formats. A format whose library is missing is left to loaders.cpp to refuse.
set(model_sources load_obj.cpp loaders.cpp)
if(TARGET kitloft_lib::tinygltf AND TARGET kitloft_lib::json)
    list(APPEND model_sources
        glb.cpp gltf_accessor.cpp gltf_animations.cpp gltf_deformation.cpp gltf_document.cpp gltf_meshes.cpp
        gltf_nodes.cpp gltf_pictures.cpp gltf_poses.cpp gltf_primitive.cpp gltf_rig.cpp gltf_skins.cpp gltf_tables.cpp
        load_gltf.cpp skinning.cpp)
endif()
list(TRANSFORM model_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
target_sources(kitloft_formats PRIVATE ${model_sources})

if(TARGET kitloft_lib::tinygltf AND TARGET kitloft_lib::json)
    get_target_property(unbuilt kitloft_lib::tinygltf KITLOFT_UNBUILT)
    if(unbuilt)
        set(code ${CMAKE_CURRENT_BINARY_DIR}/tinygltf_code.cpp)
        file(CONFIGURE OUTPUT ${code} CONTENT "#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
        target_sources(kitloft_formats PRIVATE ${code})
        set_source_files_properties(${code} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
endif()

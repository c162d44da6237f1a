# The model formats' share of kitloft::formats. A format whose library is missing is left to loaders.cpp to refuse.
set(model_sources loaders.cpp triangulator.cpp)
if(TARGET kitloft_lib::fast_float)
    list(APPEND model_sources load_obj.cpp mtl.cpp obj.cpp obj_meshes.cpp statements.cpp)
endif()
if(TARGET kitloft_lib::tinygltf AND TARGET kitloft_lib::json)
    list(APPEND model_sources
        gltf_accessor.cpp gltf_document.cpp gltf_meshes.cpp gltf_nodes.cpp gltf_pictures.cpp load_gltf.cpp)
endif()
list(TRANSFORM model_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
target_sources(kitloft_formats PRIVATE ${model_sources})

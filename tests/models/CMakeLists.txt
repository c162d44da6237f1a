kitloft_test(models
    SOURCES gltf_animation_test.cpp gltf_test.cpp gltf_faults_test.cpp gltf_memory_test.cpp gltf_pose_test.cpp
            gltf_wrapping_test.cpp model_test.cpp mtl_test.cpp obj_test.cpp rig_test.cpp
    USES formats NEEDS tinygltf)

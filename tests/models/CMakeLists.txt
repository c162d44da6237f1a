kitloft_test(models SOURCES gltf_test.cpp gltf_faults_test.cpp model_test.cpp mtl_test.cpp obj_test.cpp USES formats)

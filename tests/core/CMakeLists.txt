kitloft_test(core USES core SOURCES
    escaping_test.cpp files_test.cpp fnv_test.cpp type_id_test.cpp other_unit.cpp utf8_test.cpp values_test.cpp
    job_callbacks_test.cpp random_test.cpp worker_pool_test.cpp)
set_source_files_properties(other_unit.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

kitloft_test(core SOURCES type_id_test.cpp other_unit.cpp values_test.cpp worker_pool_test.cpp USES core)
set_source_files_properties(other_unit.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

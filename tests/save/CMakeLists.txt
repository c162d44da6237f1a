kitloft_test(save USES save stage SOURCES
    built_in_test.cpp holders_test.cpp own_names_test.cpp transfer_test.cpp village.cpp ../reflect/helpers.cpp)
set_source_files_properties(own_names_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

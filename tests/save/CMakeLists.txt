kitloft_test(save USES save stage SOURCES built_in_test.cpp holders_test.cpp transfer_test.cpp village.cpp ../reflect/helpers.cpp)

kitloft_test(scenes SOURCES file_test.cpp level_test.cpp update_test.cpp write_test.cpp USES save formats)

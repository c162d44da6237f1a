kitloft_test(stage USES stage SOURCES
    disabled_test.cpp lifetime_test.cpp model_test.cpp ownership_test.cpp running_test.cpp)

kitloft_test(app SOURCES input_test.cpp audio_test.cpp loop_test.cpp screen_test.cpp USES app)

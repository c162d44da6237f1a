kitloft_test(media SOURCES map_test.cpp sheet_test.cpp text_test.cpp translation_test.cpp USES media)

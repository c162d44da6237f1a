kitloft_test(pack SOURCES zip_source_test.cpp USES pack)

kitloft_test(sheets SOURCES sheet_exports_test.cpp sheet_test.cpp USES formats NEEDS json spng zlib)

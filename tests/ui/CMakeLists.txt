kitloft_test(ui SOURCES field_test.cpp focus_test.cpp keys_test.cpp layout_test.cpp list_test.cpp pointer_test.cpp
             property_test.cpp theme_test.cpp USES ui NEEDS json)

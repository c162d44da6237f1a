kitloft_test(sfml DISPLAY SOURCES sfml_graphics_test.cpp sfml_audio_test.cpp sfml_voices_test.cpp USES sfml pack)
include(../pack/cooked_tests.cmake)
kitloft_add_cooked_test(test_sfml sfml_cooked_test.cpp)
if(TARGET test_sfml)
    find_package(OpenGL REQUIRED)
    target_link_libraries(test_sfml PRIVATE OpenGL::GL)
endif()
if(TARGET SFML::Audio)
    kitloft_hide_sound_libraries(sfml.all)
endif()

add_test(NAME sfml.Package.AStaticBuildIsFoundOrTheReasonIsGiven
         COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/find
                 "-DGENERATOR=${CMAKE_GENERATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/find_test.cmake)
set_tests_properties(sfml.Package.AStaticBuildIsFoundOrTheReasonIsGiven PROPERTIES LABELS sfml)

kitloft_program(expedition_stages LIBRARY SOURCES chart.cpp island.cpp land.cpp life.cpp regions.cpp roads.cpp sites.cpp)
kitloft_program(expedition_generator SOURCES main.cpp)
target_link_libraries(expedition_generator PRIVATE expedition_stages)
# They use nothing of Kitloft's, so a precompiled header would only delay them.
set_target_properties(expedition_stages expedition_generator PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

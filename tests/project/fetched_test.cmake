# Makes a git repository of the library as it stands, and builds the project in outside/ from its URL, shared.
include(${CMAKE_CURRENT_LIST_DIR}/outside_project.cmake)

set(repository ${WORK}/repository)
foreach(part CMakeLists.txt LICENSE cmake include src tools)
    file(COPY ${SOURCE}/${part} DESTINATION ${repository})
endforeach()
set(git git -C ${repository} -c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false)
run(${git} init -q -b main)
run(${git} add .)
run(${git} commit -q -m "Kitloft")

build_outside(${CMAKE_CURRENT_LIST_DIR}/outside fetched -DKITLOFT_URL=file://${repository} -DBUILD_SHARED_LIBS=ON
              -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DWITH_SFML=${WITH_SFML} ${hide_libraries})
expect_no_flags(fetched foundation.cpp)
run(${WORK}/fetched/foundation)

file(GLOB_RECURSE unasked ${WORK}/fetched/*kitloft_stage.so ${WORK}/fetched/*kitloft_stage.dylib)
if(unasked)
    message(FATAL_ERROR "A module that the project does not link was built: ${unasked}")
endif()
if(WITH_SFML)
    run(${WORK}/fetched/with_sfml)
endif()

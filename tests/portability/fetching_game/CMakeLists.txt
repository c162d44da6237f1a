# A game for the web whose files are all fetched on demand, so that it can do without libzip.
cmake_minimum_required(VERSION 3.22)
project(fetching_game LANGUAGES CXX)

set(KITLOFT_MODULES assets)
find_package(kitloft REQUIRED COMPONENTS assets)
add_library(pack STATIC ../../../src/pack/game_source.cpp no_archives.cpp)
target_include_directories(pack PRIVATE ../../../src)
target_link_libraries(pack PUBLIC kitloft::assets)
add_library(kitloft::pack ALIAS pack)

# Written here, since not every system could check these names out.
set(assets ${CMAKE_CURRENT_BINARY_DIR}/assets)
file(WRITE "${assets}/the maps/C#4 100%41?é 地図.txt" "a+b&c.txt")
file(WRITE "${assets}/the maps/a+b&c.txt" "tiles")
file(WRITE "${assets}/empty.txt" "")
file(WRITE "${assets}/deleted.txt" "The test takes this off the server.")
file(WRITE "${assets}/replaced.txt" "The test changes this on the server.")
file(WRITE "${assets}/dropped.txt" "Its fetch is cancelled.")
set(bytes "")
foreach(code RANGE 1 255)
    string(ASCII ${code} byte)
    string(APPEND bytes "${byte}")
endforeach()
string(ASCII 255 254 mark)
file(WRITE "${assets}/bytes.bin" "${mark}${bytes}")

add_executable(fetching_game main.cpp)
kitloft_add_assets(fetching_game ${assets})

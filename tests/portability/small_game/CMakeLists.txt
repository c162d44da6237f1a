# A game that links none of Kitloft's libraries, and so can be exported for systems that have none of theirs here.
cmake_minimum_required(VERSION 3.22)
project(small_game VERSION 1.2.3 LANGUAGES CXX)

add_library(kitloft::pack INTERFACE IMPORTED)
include(../../../cmake/KitloftGameAssets.cmake)

add_executable(small_game main.cpp)
kitloft_add_assets(small_game assets)
kitloft_describe_game(small_game TITLE "Café \"<b>\"" AUTHOR "A \\ B")

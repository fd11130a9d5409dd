cmake_minimum_required(VERSION 3.21)
project(topple LANGUAGES C)

find_package(eider REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(topple topple.c)
target_link_libraries(topple PRIVATE eider::eider SDL2::SDL2)

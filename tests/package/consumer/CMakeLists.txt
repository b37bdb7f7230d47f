# A project outside mapgen's tree, as a game would be.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)
find_package(mapgen 1.0 REQUIRED)
add_executable(explore explore.c)
target_link_libraries(explore PRIVATE mapgen::mapgen)

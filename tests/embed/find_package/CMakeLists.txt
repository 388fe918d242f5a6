cmake_minimum_required(VERSION 3.18)
project(game C)

find_package(valkor 999 QUIET)
if(valkor_FOUND)
  message(FATAL_ERROR "A later version than the one installed was found")
endif()
find_package(valkor 0.1 REQUIRED)

add_executable(game ../game.c)
target_link_libraries(game PRIVATE valkor::valkor)
add_executable(game-static ../game.c)
target_link_libraries(game-static PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,valkor::static>")

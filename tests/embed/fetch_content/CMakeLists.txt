cmake_minimum_required(VERSION 3.18)
project(game C)

include(FetchContent)
FetchContent_Declare(valkor GIT_REPOSITORY "${VALKOR_URL}" GIT_TAG main)
FetchContent_MakeAvailable(valkor)

add_executable(game ../game.c)
target_link_libraries(game PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,valkor::valkor>")

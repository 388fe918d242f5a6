# The library alone, for FetchContent and add_subdirectory. Meson builds and installs the rest.
cmake_minimum_required(VERSION 3.18)

file(STRINGS include/valkor/valkor.h version REGEX "^#define VLK_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(valkor VERSION ${version} LANGUAGES C)

file(STRINGS src/sources.txt sources)
list(TRANSFORM sources PREPEND src/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/sources.txt)

add_library(valkor ${sources})
add_library(valkor::valkor ALIAS valkor)
target_include_directories(valkor PUBLIC include PRIVATE src)
set_target_properties(valkor PROPERTIES
  C_STANDARD 11
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON
  DEFINE_SYMBOL VLK_BUILDING_SHARED
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})

# Links the parent project's target if it has one, and otherwise the system's library.
function(valkor_depends_on name target)
  if(TARGET ${target})
    target_link_libraries(valkor PRIVATE ${target})
    return()
  endif()
  find_path(VALKOR_${name}_INCLUDE_DIR ${name}.h REQUIRED)
  find_library(VALKOR_${name}_LIBRARY ${name} REQUIRED)
  target_include_directories(valkor SYSTEM PRIVATE "${VALKOR_${name}_INCLUDE_DIR}")
  target_link_libraries(valkor PRIVATE "${VALKOR_${name}_LIBRARY}")
endfunction()

valkor_depends_on(utf8proc utf8proc)
if(UNIX)
  target_link_libraries(valkor PRIVATE m)
endif()

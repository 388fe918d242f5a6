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

# For each dependency, the parent project's target comes before the system's copy.
if(TARGET utf8proc)
  target_link_libraries(valkor PRIVATE utf8proc)
elseif(TARGET utf8proc::utf8proc)
  target_link_libraries(valkor PRIVATE utf8proc::utf8proc)
else()
  find_path(VALKOR_utf8proc_INCLUDE_DIR utf8proc.h REQUIRED)
  # The second name is that of a static library built by MSVC.
  find_library(VALKOR_utf8proc_LIBRARY NAMES utf8proc utf8proc_static REQUIRED)
  target_include_directories(valkor SYSTEM PRIVATE "${VALKOR_utf8proc_INCLUDE_DIR}")
  target_link_libraries(valkor PRIVATE "${VALKOR_utf8proc_LIBRARY}")
endif()
if(WIN32)
  # Without this, utf8proc.h asks for a DLL. With it, the calls link to either kind of library.
  target_compile_definitions(valkor PRIVATE UTF8PROC_STATIC)
endif()

# xxHash is used as a header, and not linked.
if(TARGET xxHash::xxhash)
  target_include_directories(valkor SYSTEM PRIVATE
    "$<TARGET_PROPERTY:xxHash::xxhash,INTERFACE_INCLUDE_DIRECTORIES>")
else()
  find_path(VALKOR_xxhash_INCLUDE_DIR xxhash.h REQUIRED)
  target_include_directories(valkor SYSTEM PRIVATE "${VALKOR_xxhash_INCLUDE_DIR}")
endif()
# Under gcc -Og, xxHash 0.8.1 does not compile with its forced inlining.
target_compile_definitions(valkor PRIVATE "$<$<CONFIG:Debug>:XXH_NO_INLINE_HINTS=1>")

if(UNIX)
  target_link_libraries(valkor PRIVATE m)
endif()

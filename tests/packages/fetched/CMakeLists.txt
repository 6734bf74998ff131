# A host that fetches Throng from the git URL in ORIGIN.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES C CXX)

include(FetchContent)
FetchContent_Declare(throng GIT_REPOSITORY ${ORIGIN} GIT_TAG main)
FetchContent_MakeAvailable(throng)

get_directory_property(folders DIRECTORY ${throng_SOURCE_DIR} SUBDIRECTORIES)
list(FILTER folders EXCLUDE REGEX "/(simd|jobs|collision|engine)$")
if(folders)
  message(FATAL_ERROR "A fetched Throng should build the library alone, but it added ${folders}")
endif()

add_executable(crowd ../crowd.c)
target_link_libraries(crowd PRIVATE throng::throng)

# A host in plain C that finds an installed Throng.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES C)

find_package(throng 0.1 REQUIRED)

add_executable(crowd ../crowd.c)
target_link_libraries(crowd PRIVATE throng::throng)

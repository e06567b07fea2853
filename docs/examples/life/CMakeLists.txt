cmake_minimum_required(VERSION 3.22)
project(life CXX)

find_package(hanji REQUIRED)
add_executable(life life.cpp)
target_link_libraries(life PRIVATE hanji::client)

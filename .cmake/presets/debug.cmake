# File by file, so that a small change is quick to build.
set(CMAKE_BUILD_TYPE Debug CACHE STRING "")
set(HANJI_UNITY OFF CACHE BOOL "")
set(HANJI_WERROR ON CACHE BOOL "")

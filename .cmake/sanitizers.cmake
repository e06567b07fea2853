# What the presets asan and tsan share. They set `sanitizers` first.
set(CMAKE_BUILD_TYPE Debug CACHE STRING "")
set(CMAKE_CXX_COMPILER clang++-19 CACHE STRING "")
set(CMAKE_CXX_FLAGS "-D_GLIBCXX_ASSERTIONS -Wno-deprecated-declarations ${sanitizers}" CACHE STRING "")
set(CMAKE_CXX_FLAGS_DEBUG "-O1 -gline-tables-only -fno-omit-frame-pointer" CACHE STRING "")
set(HANJI_WERROR ON CACHE BOOL "")

# How every target of the project is compiled.

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

add_library(hanji_options INTERFACE)
target_include_directories(hanji_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(hanji_options INTERFACE HANJI_VERSION="${PROJECT_VERSION}")
target_compile_options(hanji_options INTERFACE
    -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${HANJI_WERROR}>:-Werror>
    # Designated initialisers leave fields at their defaults on purpose.
    -Wno-missing-field-initializers
    # GCC leaves this out of -Wconversion in C++; keep Clang alike.
    -Wno-sign-conversion
    # GCC 12 reports these in correct uses of std::string and std::optional once it has inlined them.
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized;-Wno-stringop-overflow>")
target_link_libraries(hanji_options INTERFACE Boost::headers fmt::fmt tl::expected Threads::Threads)

# The installed library is made of the same objects as the programs, and exports only its own class.
set(hanji_shareable POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

# Most of a file's time goes to the headers and templates that its neighbours need too. So no two
# files of a folder may give the same name to things of their own.
set(hanji_unity UNITY_BUILD ${HANJI_UNITY} UNITY_BUILD_BATCH_SIZE 32)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(hanji_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(hanji_precompiled PRIVATE hanji_options)
set_target_properties(hanji_precompiled PROPERTIES ${hanji_shareable})
target_precompile_headers(hanji_precompiled PRIVATE
    <algorithm> <array> <chrono> <deque> <filesystem> <functional> <map> <memory> <mutex>
    <optional> <ranges> <span> <string> <unordered_map> <variant> <vector>
    <boost/container/small_vector.hpp> <boost/container/static_vector.hpp>
    <fmt/format.h> <tl/expected.hpp>)

# hanji_library(FOLDER [LIBRARY...]) makes the sources in and below FOLDER one library, which may use
# only the libraries named. server/room becomes the target server_room.
function(hanji_library folder)
    get_filename_component(side ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(${side}_${folder} STATIC ${sources})
    target_link_libraries(${side}_${folder} PUBLIC hanji_options ${ARGN})
    set_target_properties(${side}_${folder} PROPERTIES ${hanji_shareable} ${hanji_unity})
    target_precompile_headers(${side}_${folder} REUSE_FROM hanji_precompiled)
endfunction()

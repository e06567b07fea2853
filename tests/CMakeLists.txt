find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS unit_test_framework)
find_package(rapidcheck REQUIRED)

add_library(test_options INTERFACE)
target_link_libraries(test_options INTERFACE hanji_options Boost::unit_test_framework)
target_compile_definitions(test_options INTERFACE
    HANJI_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" HANJI_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
    HANJI_CXX="${CMAKE_CXX_COMPILER}" HANJI_CXX_FLAGS="${CMAKE_CXX_FLAGS}")
# Tests spend their time in the libraries, and compile several times faster unoptimised.
target_compile_options(test_options INTERFACE $<$<NOT:$<BOOL:$<TARGET_PROPERTY:HANJI_TIMED>>>:-O0>)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC test_options client_cli)
target_precompile_headers(test_support PRIVATE
    <algorithm> <chrono> <filesystem> <functional> <map> <random> <ranges> <variant>
    <boost/container/small_vector.hpp> <boost/container/static_vector.hpp>
    <boost/test/unit_test.hpp> <fmt/format.h> <tl/expected.hpp>)

# hanji_tests(FOLDER [LIBRARY...]) makes the sources in FOLDER one test program. Each file
# NAME_test.cpp holds the suite NAME, which becomes the CTest test FOLDER.NAME.
function(hanji_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}_tests ${sources})
    set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${folder}_tests PRIVATE test_support ${ARGN})
    target_precompile_headers(${folder}_tests REUSE_FROM test_support)
    add_dependencies(${folder}_tests hanji hanji-server)
    foreach(source IN LISTS sources)
        if(source MATCHES "([a-z_]+)_test\\.cpp$")
            add_test(NAME ${folder}.${CMAKE_MATCH_1}
                     COMMAND ${folder}_tests --run_test=${CMAKE_MATCH_1}_suite --report_level=short)
        endif()
    endforeach()
endfunction()

add_library(fuzz_targets STATIC fuzz/graphs.cpp fuzz/pictures.cpp fuzz/targets.cpp)
target_link_libraries(fuzz_targets PUBLIC client_input client_sync common_formats common_script
    server_kinds server_room)
add_library(fuzz_main OBJECT EXCLUDE_FROM_ALL fuzz/main.cpp)
target_link_libraries(fuzz_main PUBLIC fuzz_targets common_system)
if(HANJI_FUZZER)
    add_executable(hanji-fuzz EXCLUDE_FROM_ALL)
    target_link_libraries(hanji-fuzz PRIVATE fuzz_main -fsanitize=fuzzer)
endif()

# It is loaded before any sanitizer's runtime, so it must not need one.
add_library(hanji_faults MODULE faults/faults.cpp)
target_link_libraries(hanji_faults PRIVATE hanji_options)
target_compile_options(hanji_faults PRIVATE -fno-sanitize=all)
target_link_options(hanji_faults PRIVATE -fno-sanitize=all LINKER:--as-needed)
set_target_properties(hanji_faults PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(support/programs.cpp PROPERTIES
    COMPILE_OPTIONS "-DHANJI_FAULTS=\"${CMAKE_CURRENT_BINARY_DIR}/libhanji_faults.so\"" SKIP_PRECOMPILE_HEADERS ON)

hanji_tests(unit rapidcheck fuzz_targets)
hanji_tests(service server_postgres)
hanji_tests(scenarios)
hanji_tests(simulation)
hanji_tests(programs hanji_client)
add_dependencies(programs_tests hanji_products hanji_faults)
hanji_tests(terminal)
hanji_tests(browser)

# So that clang-tidy has its compile command. The tests build it against the installed library.
add_executable(life EXCLUDE_FROM_ALL ../docs/examples/life/life.cpp)
target_link_libraries(life PRIVATE hanji_client hanji_options)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
# It compiles its own helpers. From test_support, the linker would take unoptimised copies of inline
# functions, and use them in the code being measured.
add_executable(hanji-bench EXCLUDE_FROM_ALL ${bench_sources}
    support/checks.cpp support/editor_rig.cpp support/manual_room.cpp support/postgres.cpp
    support/process.cpp support/proxy.cpp support/raw_connection.cpp support/scratch.cpp
    support/service.cpp support/web_client.cpp)
set_target_properties(hanji-bench PROPERTIES HANJI_TIMED ON)
target_link_libraries(hanji-bench PRIVATE test_options client_cli)
target_precompile_headers(hanji-bench PRIVATE <filesystem> <functional> <fmt/format.h> <tl/expected.hpp>)

# Debian's OpenCV has a CMake package only if all of its modules are installed.
find_path(OPENCV_HEADERS opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
if(OPENCV_HEADERS)
    set_source_files_properties(bench/flood.cpp PROPERTIES
        COMPILE_OPTIONS "-DHANJI_HAS_OPENCV;-isystem;${OPENCV_HEADERS}" SKIP_PRECOMPILE_HEADERS ON)
    target_link_libraries(hanji-bench PRIVATE opencv_core opencv_imgproc)
endif()

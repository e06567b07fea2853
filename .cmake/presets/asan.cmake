# AddressSanitizer and UBSan, also for fuzzing.
set(sanitizers "-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all")
include(${CMAKE_CURRENT_LIST_DIR}/../sanitizers.cmake)
set(HANJI_FUZZER ON CACHE BOOL "")

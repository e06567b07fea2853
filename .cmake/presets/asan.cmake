# AddressSanitizer and UBSan, also for fuzzing.
# The vptr check opens a pipe, so it raises false alarms in the test that uses up the descriptors.
set(sanitizers "-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr -fno-sanitize-recover=all")
include(${CMAKE_CURRENT_LIST_DIR}/../sanitizers.cmake)
set(HANJI_FUZZER ON CACHE BOOL "")

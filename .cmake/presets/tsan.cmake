set(sanitizers -fsanitize=thread)
include(${CMAKE_CURRENT_LIST_DIR}/../sanitizers.cmake)

set(schemas canvas artwork command omok log wire cluster store unsent)
foreach(schema IN LISTS schemas)
    list(APPEND schema_files ${CMAKE_CURRENT_SOURCE_DIR}/${schema}.proto)
    list(APPEND generated ${PROJECT_BINARY_DIR}/generated/proto/${schema}.pb.cc
                          ${PROJECT_BINARY_DIR}/generated/proto/${schema}.pb.h)
endforeach()

add_custom_command(
    OUTPUT ${generated}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/generated/proto
    COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR}
            --cpp_out ${PROJECT_BINARY_DIR}/generated/proto ${schema_files}
    DEPENDS ${schema_files}
    COMMENT "Compiling the schemas")
add_custom_target(hanji_schemas DEPENDS ${generated})

add_library(hanji_proto STATIC ${generated})
add_dependencies(hanji_proto hanji_schemas)
set_target_properties(hanji_proto PROPERTIES ${hanji_shareable})
target_include_directories(hanji_proto SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(hanji_proto PUBLIC protobuf::libprotobuf-lite)

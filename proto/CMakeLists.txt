set(schemas canvas artwork command omok log stats wire cluster store unsent)
set(folder ${PROJECT_BINARY_DIR}/generated/proto)
foreach(schema IN LISTS schemas)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema}.proto)
    file(READ ${schema}.proto text)
    # On the wire, packed numbers are bytes. Reading a stencil's runs from those takes a quarter of
    # the memory, and a fraction of the time, that a field of numbers would.
    string(REPLACE "repeated uint32 runs =" "bytes runs =" text "${text}")
    file(CONFIGURE OUTPUT ${folder}/${schema}.proto CONTENT "${text}" @ONLY)
    list(APPEND schema_files ${folder}/${schema}.proto)
    list(APPEND generated ${folder}/${schema}.pb.cc ${folder}/${schema}.pb.h)
endforeach()

add_custom_command(
    OUTPUT ${generated}
    COMMAND protobuf::protoc -I ${folder} --cpp_out ${folder} ${schema_files}
    DEPENDS ${schema_files}
    COMMENT "Compiling the schemas")
add_custom_target(hanji_schemas DEPENDS ${generated})

add_library(hanji_proto STATIC ${generated})
add_dependencies(hanji_proto hanji_schemas)
set_target_properties(hanji_proto PROPERTIES ${hanji_shareable})
target_include_directories(hanji_proto SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(hanji_proto PUBLIC protobuf::libprotobuf-lite)

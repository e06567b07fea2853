hanji_library(sync common_log)
hanji_library(net client_sync common_script common_net common_system)
hanji_library(fonts common_lettering common_system)
hanji_library(library client_fonts client_net common_script)
hanji_library(input common_canvas)
hanji_library(view client_input client_sync)
hanji_library(terminal client_view common_formats common_secure)
hanji_library(screen client_terminal common_system PkgConfig::ncursesw)
# term.h makes macros of common words.
set_source_files_properties(screen/terminfo.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
hanji_library(replay client_view common_omok common_script)
hanji_library(editor client_replay common_notation)
hanji_library(report client_replay common_formats common_usage)
hanji_library(script client_fonts client_net client_report)
hanji_library(live client_editor client_script)
hanji_library(omok client_view common_omok)
hanji_library(opponent client_net common_omok)
hanji_library(embed client_net server_kinds server_net server_sqlite)
hanji_library(picture client_editor client_embed common_formats)
hanji_library(guest client_live client_omok)
hanji_library(ssh client_guest client_terminal PkgConfig::libssh)
hanji_library(web client_guest)
hanji_library(gateway client_ssh client_web)
hanji_library(cli client_gateway client_opponent client_picture client_screen)

file(GLOB page_files CONFIGURE_DEPENDS web/page/*.html web/page/*.css web/page/*.js web/page/*.svg)
add_custom_command(
    OUTPUT page_files.cpp
    COMMAND ${CMAKE_COMMAND} "-DFILES=${page_files}" -DOUTPUT=page_files.cpp -P ${PROJECT_SOURCE_DIR}/.cmake/embed_page.cmake
    DEPENDS ${page_files} ${PROJECT_SOURCE_DIR}/.cmake/embed_page.cmake
    COMMENT "Putting the page into the program"
    VERBATIM)
target_sources(client_web PRIVATE page_files.cpp)

add_library(hanji_client SHARED $<TARGET_OBJECTS:client_library>)
target_link_libraries(hanji_client PRIVATE client_library)
target_include_directories(hanji_client INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/library>)
# A bot may bring another version of Boost.
target_link_options(hanji_client PRIVATE LINKER:--exclude-libs,ALL)
target_compile_features(hanji_client INTERFACE cxx_std_17)
set_target_properties(hanji_client PROPERTIES
    OUTPUT_NAME hanji EXPORT_NAME client VERSION ${PROJECT_VERSION} SOVERSION 0)

add_executable(hanji main.cpp)
target_link_libraries(hanji PRIVATE client_cli)

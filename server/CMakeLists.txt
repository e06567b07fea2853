hanji_library(history common_log)
hanji_library(store common_log common_system SQLite::SQLite3)
hanji_library(room server_history server_store)
hanji_library(access server_room common_secure)
hanji_library(net server_access common_net)
hanji_library(cli server_net common_usage spdlog::spdlog)

add_executable(hanji-server main.cpp)
target_link_libraries(hanji-server PRIVATE server_cli)

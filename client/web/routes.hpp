#pragma once

#include <variant>

#include "client/guest/runtime.hpp"

// What each address of the site gives.
namespace hanji::web {

struct Response {
    unsigned status = 200;
    std::string body;
    std::string_view content_type = "text/plain; charset=utf-8";
    /// For a redirect.
    std::string location;

    static Response of(unsigned status, std::string_view words);
    static Response of(const Error& error);
    /// What the body may load and run, if a browser shows it.
    std::string_view security_policy() const;
};

/// The page, or the WebSocket that it opens at the same address.
struct RoomPage {
    std::string room;
};

struct RoomPicture {
    std::string room;
    std::string token;
    std::string_view content_type;
    /// As `hanji export` takes them.
    std::vector<std::string> options;
};

using Route = std::variant<Response, RoomPage, RoomPicture>;

Route route(std::string_view target);
Response page();
/// It waits for the server, so it runs as one of the Jobs.
Result<Response> picture(guest::Runtime& runtime, const RoomPicture& wanted,
                         const std::string& origin, const std::stop_token& stop);

}  // namespace hanji::web

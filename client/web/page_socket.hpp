#pragma once

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "client/guest/runtime.hpp"
#include "client/web/channel_stream.hpp"

namespace hanji::web {

using Request = boost::beast::http::request<boost::beast::http::empty_body>;

/// Makes the stream a WebSocket, and serves the page at its other end. `arrival` is held until the
/// page has said who it is.
void serve_page(guest::Runtime& runtime, ChannelStream stream, const Request& upgrade,
                guest::Guest guest, guest::Admission::Place arrival);

}  // namespace hanji::web

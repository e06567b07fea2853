#pragma once

#include <functional>
#include <vector>

#include <boost/asio/ip/tcp.hpp>

#include "common/base/result.hpp"

namespace hanji {

/// Connects to whichever endpoint answers first. They are tried in order, each a moment after the
/// one before, so one that drops packets costs little (RFC 8305). `done` is called once,
/// unless the function that this returns ends the race first. Call that on the executor.
/// `endpoints` must not be empty.
std::function<void()> connect_to_any(
    const boost::asio::any_io_executor& executor,
    std::vector<boost::asio::ip::tcp::endpoint> endpoints,
    std::function<void(Result<boost::asio::ip::tcp::socket>)> done);

}  // namespace hanji

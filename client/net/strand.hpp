#pragma once

#include <boost/asio/any_io_executor.hpp>

namespace hanji {

/// Runs handlers one at a time. It is a type of its own so that headers can name it without Asio.
struct Strand {
    boost::asio::any_io_executor executor;
};

}  // namespace hanji

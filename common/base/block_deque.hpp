#pragma once

#include <boost/container/deque.hpp>

namespace hanji {

/// A deque that allocates 512 items at a time. A std::deque allocates for every few large ones.
template <class T>
using BlockDeque =
    boost::container::deque<T, void,
                            boost::container::deque_options_t<boost::container::block_size<512>>>;

}  // namespace hanji

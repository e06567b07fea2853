#pragma once

#include <iterator>

#include <boost/range/irange.hpp>

namespace hanji::graph {

template <class Items>
int count_of(const Items& items) {
    return static_cast<int>(std::size(items));
}

/// 0, 1, ... for each of the items that are there now.
template <class Items>
auto indices_of(const Items& items) {
    return boost::irange(count_of(items));
}

}  // namespace hanji::graph

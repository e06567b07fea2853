#pragma once

#include <algorithm>
#include <span>

#include <google/protobuf/repeated_field.h>

// Long columns of numbers as plain arrays, which are much quicker than protobuf's accessors.
namespace hanji {

template <class Number>
std::span<const Number> span_of(const google::protobuf::RepeatedField<Number>& column) {
    return {column.data(), static_cast<std::size_t>(column.size())};
}

/// Appends `count` copies of `value`, and returns the first.
template <class Number>
Number* extend(google::protobuf::RepeatedField<Number>& column, std::size_t count,
               std::type_identity_t<Number> value = 0) {
    const int before = column.size();
    column.Reserve(before + static_cast<int>(count));
    column.AddNAlreadyReserved(static_cast<int>(count));
    Number* first = column.mutable_data() + before;
    std::fill_n(first, count, value);
    return first;
}

}  // namespace hanji

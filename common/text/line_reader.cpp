#include "common/text/line_reader.hpp"

#include <algorithm>
#include <utility>

namespace hanji {

void LineReader::feed(std::string_view bytes) {
    text_.erase(0, std::exchange(start_, 0));
    ended_ = bytes.empty();
    text_ += decoder_.decode(bytes, /*is_last=*/ended_);
    constexpr char dos_end_of_file = '\x1A';
    if (ended_ && text_.ends_with(dos_end_of_file)) text_.pop_back();
}

std::optional<Result<std::string_view>> LineReader::next() {
    if (after_carriage_return_ && start_ < text_.size()) {
        after_carriage_return_ = false;
        if (text_[start_] == '\n') ++start_;
    }
    const std::string_view rest = std::string_view(text_).substr(start_);
    const std::size_t length =
        std::ranges::find_if(rest, [](char byte) { return byte == '\n' || byte == '\r'; }) -
        rest.begin();
    too_long_ = too_long_ || length > max_line_bytes;

    if (length < rest.size()) {
        after_carriage_return_ = rest[length] == '\r';
        start_ += length + 1;
    } else if (ended_ && (length > 0 || too_long_)) {
        start_ += length;
    } else {
        if (too_long_) start_ += length;
        return std::nullopt;
    }
    ++line_number_;
    if (std::exchange(too_long_, false)) {
        return fail("the line is longer than {} bytes", max_line_bytes);
    }
    return rest.substr(0, length);
}

}  // namespace hanji

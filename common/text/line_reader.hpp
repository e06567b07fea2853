#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/base/result.hpp"
#include "common/text/encoding.hpp"

namespace hanji {

/// Cuts a text file into lines as its bytes arrive. Lines may end in LF, CRLF or CR.
class LineReader {
public:
    static constexpr std::size_t max_line_bytes = std::size_t{1} << 20;

    /// No bytes means the end of the file.
    void feed(std::string_view bytes);

    /// The next line, valid until the next call, or an error in place of one that is too long.
    /// Nothing if more bytes are needed, or the file has ended.
    std::optional<Result<std::string_view>> next();

    /// The number of the line that next() gave last, from 1.
    std::size_t line_number() const { return line_number_; }

private:
    TextDecoder decoder_;
    std::string text_;
    std::size_t start_ = 0;
    std::size_t line_number_ = 0;
    bool after_carriage_return_ = false;
    bool too_long_ = false;
    bool ended_ = false;
};

}  // namespace hanji

#pragma once

#include "common/formats/picture.hpp"
#include "common/passage/rewriting.hpp"

namespace hanji {

/// A text file as lines. It keeps the bytes of each, so that some can be replaced and the rest
/// stay exactly as they were, whatever their encoding and their ends.
class TextFile {
public:
    static constexpr std::size_t max_lines = 1'000'000;

    /// Without an encoding, it recognises one. Fails if the bytes are not text.
    static Result<TextFile> read(std::string bytes, std::optional<Encoding> encoding = {});

    const std::string& bytes() const { return bytes_; }
    const Lines& lines() const { return lines_; }
    const TextForm& form() const { return form_; }

    /// The file with `range` replaced by `lines`, whose sources are lines of `original`. That is
    /// this file, or an earlier state of it. Losses are noted by the rows of `lines`.
    std::string with_lines(LineRange range, const std::vector<NewLine>& lines,
                           const TextFile& original, Losses& losses) const;

private:
    /// Where a line's text is among the bytes. Its end follows, up to the next line.
    struct Place {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    Result<> split(std::size_t begin);
    std::size_t start_of(int line) const;
    std::string_view bytes_of(int line) const;
    std::string_view end_of(int line) const;
    std::string encoded(std::string_view text, int row, Losses& losses) const;

    std::string bytes_;
    /// Where the last line ends. A DOS file may have more after that.
    std::size_t text_end_ = 0;
    std::vector<Place> places_;
    Lines lines_;
    TextForm form_;
};

}  // namespace hanji

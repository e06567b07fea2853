#pragma once

#include <functional>

#include "common/formats/codecs.hpp"

// Saves a text that has colours or SAUCE so that the rows which were not edited keep their bytes.
namespace hanji {

/// How a format of text writes a picture, step by step.
struct TextWriter {
    /// A row with its line end. It starts and ends in the default colours.
    std::function<std::string(int y)> row;
    /// What must follow a row, if its file ended there.
    std::function<std::string(int y)> line_end;
    /// The whole file for such rows.
    std::function<std::string(std::string rows)> file;
    PictureReader* read;
};

/// The picture's file with only its edited rows written anew. Rows can depend on each other through
/// the cursor, so that file may show the wrong picture. Then it returns `rewritten`, in which every
/// row is written anew.
std::string with_kept_rows(const Picture& picture, std::string rewritten, const TextWriter& writer,
                           Losses& losses);

}  // namespace hanji

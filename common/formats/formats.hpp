#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "common/base/result.hpp"
#include "common/canvas/canvas.hpp"

namespace hanji {

/// A row of the table of file formats.
struct Format {
    /// As in `--format`. It is also the usual extension.
    std::string_view name;
    Result<std::string> (*write)(const Canvas&);
};

std::span<const Format> format_table();

/// In any letter case. The error lists the formats.
Result<const Format*> format_named(std::string_view name);

/// The format that the extension names, or plain text.
const Format& format_of_file(const std::filesystem::path& path);

Result<std::string> write_text(const Canvas& canvas);
Result<std::string> write_ansi(const Canvas& canvas);
Result<std::string> write_bmp(const Canvas& canvas);

}  // namespace hanji

#pragma once

#include <filesystem>
#include <string_view>

// The formats that Hanji knows only well enough to refuse them.
namespace hanji {

/// Whether the bytes have controls that no text has.
bool is_binary(std::string_view bytes);

/// The name of such a format, or nothing. These would pass for one of ours, and show as garbage.
std::string_view foreign_format_of(std::string_view bytes, const std::filesystem::path& name);

}  // namespace hanji

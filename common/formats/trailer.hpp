#pragma once

#include "common/formats/picture.hpp"

// What follows the content of an art file: the byte that ends it for DOS, and SAUCE.
namespace hanji {

/// What the record says, and the settings over that, for a picture of the PC's text mode.
Properties classic_properties(const std::optional<Sauce>& sauce, const ReadSettings& settings);

/// The columns that the settings give, or else the record. Nothing if neither does.
std::optional<int> given_width(const std::optional<Sauce>& sauce, const ReadSettings& settings);

/// The record for a picture. In place, what the old one said of the file stays while it is true.
Sauce sauce_for(const Picture& picture, const WriteSettings& settings, Sauce::Data data,
                std::uint8_t file_type, const Properties& properties);

/// Whether a file that is saved in place must have a record: it had one, or its credits or its
/// look have been changed to `properties`.
bool needs_sauce(const Picture& picture, const Properties& properties);

/// Appends 0x1A and the record, if there is one. In place, the file ends as it did before.
void append_trailer(std::string& bytes, const Picture& picture, const WriteSettings& settings,
                    const std::optional<Sauce>& sauce, Losses& losses);

}  // namespace hanji

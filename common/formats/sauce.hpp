#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/artwork/properties.hpp"
#include "common/formats/losses.hpp"

// SAUCE, the record at the end of an art file. Its texts are in UTF-8 here.
namespace hanji {

struct Sauce {
    enum class Data : std::uint8_t {
        none,
        character,
        bitmap,
        vector,
        audio,
        binary_text,
        xbin,
        archive,
        executable,
    };
    /// The file types of character data.
    enum Text : std::uint8_t { ascii, ansi, animation, ripscrip, pcboard, avatar, tundra = 8 };

    std::string title;
    std::string author;
    std::string group;
    /// CCYYMMDD.
    std::string date;
    std::vector<std::string> comments;

    Data data = Data::character;
    std::uint8_t file_type = ansi;
    int columns = 0;
    int rows = 0;
    std::uint8_t flags = 0;
    std::string font_name;

    /// The comments and the record as they were read. A text that has not changed is written with
    /// the bytes that it has here, whatever its encoding and its padding.
    std::string bytes;

    bool is(Text type) const { return data == Data::character && file_type == type; }
    /// The columns of the picture, if the record gives them.
    std::optional<int> width() const;

    /// The credits, the font's name and what the flags say.
    Properties properties() const;
    void set(const Properties& properties);

    friend bool operator==(const Sauce&, const Sauce&) = default;
};

/// Removes the record and its comments from the end of `bytes`, but not the 0x1A before them.
std::optional<Sauce> take_sauce(std::string_view& bytes);

/// The comments and the record, for a file with so many bytes before its 0x1A.
std::string sauce_bytes(const Sauce& sauce, std::size_t content_size, Losses& losses);

}  // namespace hanji

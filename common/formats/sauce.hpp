#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/formats/losses.hpp"

// SAUCE, the record at the end of an art file. Its texts are in UTF-8 here.
namespace hanji {

struct Sauce {
    enum class Data : std::uint8_t { none = 0, character = 1, binary_text = 5, xbin = 6 };
    static constexpr std::uint8_t ansi_file = 1;
    static constexpr std::uint8_t ice_flag = 1;

    std::string title;
    std::string author;
    std::string group;
    /// CCYYMMDD.
    std::string date;
    std::vector<std::string> comments;

    Data data = Data::character;
    std::uint8_t file_type = ansi_file;
    int columns = 0;
    int rows = 0;
    std::uint8_t flags = 0;
    std::string font_name;

    /// The columns of the picture, if the record gives them.
    std::optional<int> width() const;
    bool has_ice_colours() const { return (flags & ice_flag) != 0; }
    void set_ice_colours(bool ice);
    /// Such as "Title by Author / Group". It is empty if nobody is credited.
    std::string credits() const;

    friend bool operator==(const Sauce&, const Sauce&) = default;
};

/// Removes the record and its comments from the end of `bytes`, but not the 0x1A before them.
std::optional<Sauce> take_sauce(std::string_view& bytes);

/// Appends 0x1A, the comments and the record to a file's content.
void append_sauce(std::string& bytes, const Sauce& sauce, Losses& losses);

}  // namespace hanji

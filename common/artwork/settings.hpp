#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

// All that a room holds besides cells is settings. Like a cell, each shows its newest live write.
namespace hanji {

/// The numbers are those of proto/artwork.proto.
enum class Field : std::uint8_t {
    layer_state = 1,
    layer_rank,
    layer_name,
    layer_hidden,
    layer_locked,
    layer_reference,
    frame_state,
    frame_rank,
    frame_time,
    title,
    author,
    group,
    date,
    comments,
    font,
    glyphs,
    palette,
    ice,
    spacing,
    aspect,
    theme,
};

struct SettingKey {
    Field field = Field::title;
    /// The layer or the frame, and 0 for a field of the whole picture.
    std::uint32_t id = 0;

    friend auto operator<=>(SettingKey, SettingKey) = default;
};

/// An empty value is the field's default.
struct Setting {
    SettingKey key;
    std::string value;
};

/// The values that are not empty.
using SettingValues = std::map<SettingKey, std::string>;

void apply(const Setting& setting, SettingValues& values);
const std::string& value_of(const SettingValues& values, SettingKey key);
/// The writes that make `from` equal to `to`.
std::vector<Setting> difference(const SettingValues& from, const SettingValues& to);

}  // namespace hanji

#include "common/formats/trailer.hpp"

#include "common/formats/cp437.hpp"

namespace hanji {

Properties classic_properties(const std::optional<Sauce>& sauce, const ReadSettings& settings) {
    Properties properties = sauce ? sauce->properties() : Properties{};
    properties.ice_colours = settings.ice_colours.value_or(properties.ice_colours);
    properties.theme = Theme::vga;
    return properties;
}

std::optional<int> given_width(const std::optional<Sauce>& sauce, const ReadSettings& settings) {
    return settings.width || !sauce ? settings.width : sauce->width();
}

Sauce sauce_for(const Picture& picture, const WriteSettings& settings, Sauce::Data data,
                std::uint8_t file_type, const Properties& properties) {
    const Original* original = picture.original.get();
    const bool had_one = original != nullptr && original->sauce;
    Sauce sauce = had_one ? *original->sauce : Sauce{};
    sauce.set(properties);
    const bool is_same_kind = had_one && settings.in_place && sauce.data == data;
    if (!is_same_kind || data == Sauce::Data::binary_text) sauce.file_type = file_type;
    sauce.data = data;
    if (is_same_kind && original->artwork.size() == picture.canvas.size()) return sauce;
    const Size size = data == Sauce::Data::binary_text ? Size{} : picture.canvas.size();
    sauce.columns = size.width;
    sauce.rows = size.height;
    return sauce;
}

bool needs_sauce(const Picture& picture, const Properties& properties) {
    if (picture.original && picture.original->sauce) return true;
    Sauce before;
    Sauce after;
    if (picture.original) before.set(picture.original->artwork.properties());
    after.set(properties);
    return after != before && after != Sauce{};
}

void append_trailer(std::string& bytes, const Picture& picture, const WriteSettings& settings,
                    const std::optional<Sauce>& sauce, Losses& losses) {
    const Original* original = settings.in_place ? picture.original.get() : nullptr;
    const std::string record = sauce ? sauce_bytes(*sauce, bytes.size(), losses) : "";
    const bool had_one = original != nullptr && original->sauce;
    if (original != nullptr) bytes += original->ending;
    if (sauce && !had_one && (original == nullptr || original->ending.empty()))
        bytes += end_of_file_byte;
    bytes += record;
}

}  // namespace hanji

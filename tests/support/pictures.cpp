#include "tests/support/pictures.hpp"

#include <fmt/ranges.h>

namespace hanji {

Result<Picture> Pictures::try_read(std::string_view bytes, const char* name,
                                   const ReadSettings& settings) {
    HANJI_ASSIGN(const Format* format, detect_format(bytes, name, settings));
    return read_as(*format, bytes, settings, losses_);
}

Canvas Pictures::read(std::string_view bytes, const char* name, const ReadSettings& settings) {
    return must(try_read(bytes, name, settings)).canvas;
}

std::string Pictures::write(const Picture& picture, std::string_view format,
                            const WriteSettings& settings) {
    return must(write_picture(*format_named(format), picture, settings, losses_));
}

std::string Pictures::warnings() {
    return fmt::to_string(fmt::join(std::exchange(losses_, {}).messages(), "\n"));
}

Picture described(const Canvas& canvas, const Properties& properties) {
    return must(picture_of(artwork_of(canvas, properties)));
}

std::string style_at(const Canvas& canvas, Point place) {
    const Style style = canvas.shown(place).style();
    return fmt::format("{} on {}{}", style.foreground.name(), style.background.name(),
                       style.attributes == 0 ? "" : fmt::format(" {}", style.attributes));
}

}  // namespace hanji

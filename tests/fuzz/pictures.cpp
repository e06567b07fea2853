#include "tests/fuzz/pictures.hpp"

#include "common/formats/formats.hpp"
#include "common/formats/gzip.hpp"
#include "common/text/unicode.hpp"

namespace hanji::fuzz {
namespace {

void require_printable(std::string_view text) {
    if (!is_printable(text)) throw std::logic_error("a control character has got through");
}

void read_and_write(const Format& format, std::string_view bytes) {
    constexpr int most_cells_written = 500;
    Losses losses;
    const auto picture =
        format.read(bytes, {.width = format.name == "png" ? 3 : std::optional<int>()}, losses);
    require_printable(picture ? picture->canvas.row_text(0) : picture.error().message);
    if (picture && picture->canvas.size().area() <= most_cells_written) {
        for (const Format* target : {&format, format_named("svg")}) {
            if (target->name != "png")
                std::ignore =
                    write_picture(*target, *picture, {.in_place = target == &format}, losses);
        }
    }
    for (const std::string& message : losses.messages()) require_printable(message);
}

}  // namespace

void run_pictures(std::string_view bytes) {
    if (const auto detected = detect_format(bytes, "a.ans", {})) read_and_write(**detected, bytes);
    for (const char* name : {"bin", "xp", "dur"}) read_and_write(*format_named(name), bytes);
}

std::vector<std::string> picture_seeds() {
    Picture picture{.canvas = Canvas({6, 2}), .sauce = Sauce{.title = "Seed", .comments = {"Hi"}}};
    picture.canvas.fill({0, 0, 4, 1}, Cell(Glyph(U'▒'), {Colour::indexed(9), Colour::indexed(12)}));
    picture.canvas.put({1, 1}, Cell(Glyph(U'▀'), {Colour(Rgb{1, 2, 3})}));
    std::vector<std::string> seeds = {
        "a\t한\r\n\x1b[2;3H\x1b[38:2::1:2:3;4:3mb\x1b[K\x1b]0;title\a\x1b[s\x1b[2J\x1b[u",
        std::string("\xFF\xFEh\0\n\0\x3D\xD8\0\xDE", 10)};
    for (const Format& format : format_table()) {
        Losses losses;
        // Unpacked, because changing a byte of gzip only breaks its checksum.
        if (format.read != nullptr && format.medium != Medium::graph)
            seeds.push_back(gunzip(format.write(picture, {}, losses).value()).value());
    }
    return seeds;
}

}  // namespace hanji::fuzz

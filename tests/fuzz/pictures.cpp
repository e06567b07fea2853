#include "tests/fuzz/pictures.hpp"

#include "common/formats/formats.hpp"
#include "common/formats/gzip.hpp"
#include "common/text/unicode.hpp"
#include "tests/support/must.hpp"

namespace hanji::fuzz {
namespace {

using namespace std::string_literals;

void require_printable(std::string_view text) {
    require(is_printable(text), "a control character has got through");
}

/// Saves it with one cell changed, since a file that has not been edited is not written anew.
void edit_and_save(const Format& format, const Picture& picture, Losses& losses) {
    Artwork artwork = picture.artwork;
    const Canvas before = artwork.plane(main_plane);
    Canvas after = before;
    after.put({0, after.size().height / 2}, Cell(Glyph('x'), {Colour::indexed(2)}));
    artwork.carry_out({.edits = {{main_plane, difference(before, after)}}});
    const Format& target = format.saved_as.empty() ? format : *format_named(format.saved_as);
    std::ignore = write_picture(target, revised(picture, artwork).value(),
                                {.in_place = &target == &format}, losses);
}

void read_and_write(const Format& format, std::string_view bytes) {
    constexpr int most_cells_written = 500;
    Losses losses;
    const auto picture =
        read_as(format, bytes, {.width = format.name == "png" ? 3 : std::optional<int>()}, losses);
    require_printable(picture ? picture->canvas.row_text(0) + credits_of(picture->properties())
                              : picture.error().message);
    if (picture && picture->canvas.size().area() <= most_cells_written) {
        edit_and_save(format, *picture, losses);
        std::ignore = write_picture(*format_named("svg"), *picture, {}, losses);
    }
    for (const std::string& message : losses.messages()) require_printable(message);
}

std::vector<std::string> seeds_of_formats_that_are_only_read() {
    const std::string font(4096, '\x18');
    return {"@CLS@@X1Fa@X00@X8Cb@XFF@POS:9@c@CLREOL@\r\n@USER@\x1b[2C\xDB\x1A",
            "\x0C\x16\x01\x1F\x19\xB0\x05\x16\x02\x16\x08\x02\x03\x16\x09x\x16\x19\x03y\x16\x06\x02"
            "\x16\x0D\x07#\x02\x02\x16\x0B\x01\x01\x01\x03\x04\x16\x0E\x16\x07",
            "\x18TUNDRA24\6a\0\1\2\3\0\4\5\6b\1\0\0\0\1\0\0\0\2\2c\0\7\7\7\4d\0\0\0\0"s,
            '\1' + std::string(192, '\x15') + font + "a\x1Fz\x9E",
            "\0041.4\0\0\0\0\1\0\1\0\1\0\3\0a\7z\x9E"s + font + std::string(48, '\x15')};
}

}  // namespace

void run_pictures(std::string_view bytes) {
    if (const auto detected = detect_format(bytes, "a.ans", {})) read_and_write(**detected, bytes);
    for (const char* name : {"bin", "xp", "dur", "pcb", "avt", "adf"})
        read_and_write(*format_named(name), bytes);
}

std::vector<std::string> picture_seeds() {
    Canvas canvas({6, 2});
    canvas.fill({0, 0, 4, 1}, Cell(Glyph(U'▒'), {Colour::indexed(9), Colour::indexed(12)}));
    canvas.put({1, 1}, Cell(Glyph(U'▀'), {Colour(Rgb{1, 2, 3})}));
    const Structure structure{{{}, {1, "top"}}, {{}, {1}}};
    const Picture picture =
        Artwork::make(canvas.size(), structure, {{main_plane, canvas}, {{1, 0}, canvas}},
                      {.title = "Seed", .comments = {"Hi"}, .font_name = "IBM VGA50"})
            .and_then([](Artwork artwork) { return picture_of(std::move(artwork)); })
            .value();
    std::vector<std::string> seeds = seeds_of_formats_that_are_only_read();
    seeds.insert(seeds.end(),
                 {"a\t한\r\n\x1b[2;3H\x1b[38:2::1:2:3;4:3mb\x1b[K\x1b]0;title\a\x1b[s\x1b[2J\x1b[u",
                  "ab\x1b[3b\x1b[2D\x1b[@\x1b[P\x1bM\x1b[L\x1b[M\x1b[T\x1b[S\x1b"
                  "Ec\n",
                  "\xFF\xFEh\0\n\0\x3D\xD8\0\xDE"s});
    for (const Format& format : format_table()) {
        Losses losses;
        // Unpacked, because changing a byte of gzip only breaks its checksum.
        if (format.read != nullptr && format.write != nullptr && format.medium != Medium::graph)
            seeds.push_back(gunzip(format.write(picture, {}, losses).value()).value());
    }
    return seeds;
}

}  // namespace hanji::fuzz

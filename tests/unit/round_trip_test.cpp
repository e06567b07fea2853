// Random pictures of what a format can hold come back the same, and of what it cannot, with a
// warning.

#include <random>

#include "common/canvas/plain_text.hpp"
#include "common/formats/cp437.hpp"
#include "common/formats/dos.hpp"
#include "common/text/unicode.hpp"
#include "tests/support/pictures.hpp"

using namespace hanji;

namespace {

class RandomPictures : public Pictures {
public:
    int below(int limit) { return static_cast<int>(random_() % limit); }
    std::uint8_t any_byte() { return static_cast<std::uint8_t>(below(256)); }
    Colour exact() { return Colour(Rgb{any_byte(), any_byte(), any_byte()}); }
    Colour basic(int count = 16) { return Colour::indexed(below(count)); }
    Glyph of_cp437(int first = 0) {
        return Glyph(from_cp437(static_cast<std::uint8_t>(first + below(256 - first))));
    }

    Glyph of_unicode() {
        constexpr std::array texts = {"a", " ", "█", "한", "e\u0301", "👩‍💻", "<", "m", "["};
        return must(Glyph::parse(texts[below(texts.size())]));
    }

    Colour any_colour() {
        const int kind = below(3);
        return kind == 0 ? Colour() : kind == 1 ? Colour::indexed(any_byte()) : exact();
    }

    /// Cells come in runs, with gaps. The last is never blank, so that text keeps its size.
    Canvas canvas_of(const std::function<Cell()>& make_cell) {
        Canvas canvas({2 * (1 + below(45)), 1 + below(4)});
        for (int y = 0; y < canvas.size().height; ++y) {
            Cell cell;
            for (int x = 0; x + 2 < canvas.size().width; x += cell.glyph().width()) {
                const int change = below(1 + 8 * y);
                if (change < 3)
                    cell = change == 2 ? Cell()
                                       : Cell(make_cell().glyph(), change == 0 || cell == Cell()
                                                                       ? make_cell().style()
                                                                       : cell.style());
                canvas.put({x, y}, cell);
            }
        }
        canvas.put(canvas.bounds().last(), last_cell);
        return canvas;
    }

    void check(const char* format, const std::function<Cell()>& make_cell) {
        for (int round = 0; round < 60; ++round) {
            const Canvas canvas = canvas_of(make_cell);
            const std::string name = fmt::format("a.{}", format);
            BOOST_TEST_INFO(format << ", round " << round);
            BOOST_REQUIRE(read(write({canvas}, format), name.c_str()) == canvas);
            BOOST_REQUIRE_EQUAL(warnings(), "");
        }
    }

    Cell last_cell{Glyph('x')};

private:
    std::mt19937 random_{8};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(round_trip_suite, RandomPictures)

BOOST_AUTO_TEST_CASE(text_holds_any_glyph) {
    check("txt", [&] { return Cell(of_unicode()); });
}

BOOST_AUTO_TEST_CASE(ansi_holds_any_cell) {
    check("ansi", [&] {
        return Cell(of_unicode(),
                    {any_colour(), any_colour(), static_cast<std::uint8_t>(below(128))});
    });
}

BOOST_AUTO_TEST_CASE(ans_holds_true_colour_and_either_blinking_or_bright_backgrounds) {
    check("ans", [&] {
        return Cell(of_cp437(' '), style_from_dos(below(2) == 0 ? basic() : exact(),
                                                  below(2) == 0 ? basic() : exact()));
    });
    check("ans",
          [&] { return Cell(of_cp437(' '), style_from_dos(basic(), basic(8), below(2) == 0)); });
}

BOOST_AUTO_TEST_CASE(video_memory_holds_every_byte) {
    for (const char* format : {"bin", "xb"})
        check(format, [&] { return Cell(of_cp437(), style_from_dos(basic(), basic())); });
}

BOOST_AUTO_TEST_CASE(xbin_holds_a_palette_of_its_own) {
    const auto colour = [&] {
        return Colour(Rgb::from_hex(0x040000 + 4 * below(4) + 0x400 * below(3)));
    };
    check("xb", [&] { return Cell(of_cp437(), {colour(), colour()}); });
}

BOOST_AUTO_TEST_CASE(rexpaint_holds_true_colour) {
    last_cell = {};
    check("xp", [&] {
        const Cell cell(of_cp437(), {exact(), exact()});
        return cell.glyph().is(' ') ? Cell(Glyph('.'), {exact(), exact()}) : cell;
    });
}

BOOST_AUTO_TEST_CASE(durdraw_holds_16_or_256_colours) {
    check("dur", [&] { return Cell(of_cp437(), style_from_dos(basic(), basic(8))); });
    check("dur", [&] {
        return Cell(must(Glyph::parse(below(2) == 0 ? "한" : "a")),
                    {Colour::indexed(232 + below(24))});
    });
}

BOOST_AUTO_TEST_CASE(no_glyph_is_lost_silently) {
    for (const Format& format : format_table()) {
        if (format.read == nullptr || !format.saved_as.empty()) continue;
        for (int round = 0; round < 30; ++round) {
            Canvas canvas({2, 1});
            canvas.put({}, Cell(below(2) == 0 ? of_unicode() : of_cp437()));
            const std::string text = plain_text(
                read(write({canvas}, format.name), "a", {.format = std::string(format.name)}));
            const bool warned = !warnings().empty();
            BOOST_TEST((warned || composed(text) == composed(plain_text(canvas))),
                       format.name << ": " << text);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

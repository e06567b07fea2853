#include <random>

#include <fmt/ranges.h>
#include <png.h>

#include "client/report/export.hpp"
#include "common/formats/phrases.hpp"
#include "common/raster/image.hpp"
#include "common/raster/tracing.hpp"
#include "tests/support/pictures.hpp"

using namespace hanji;

namespace {

using Rows = std::initializer_list<std::string_view>;

/// In cells from the centre of the first, so that a test reads like its picture.
std::string in_cells(Vertex vertex) {
    return fmt::format("{:.3g},{:.3g}", (vertex.x - 3.5) / 8, (vertex.y - 7.5) / 16);
}

/// Its points, with ~ before the end of a curve, and then whatever is not plain about it.
std::string describe(const Stroke& stroke) {
    std::string text = in_cells(stroke.start);
    for (const auto& [to, control] : stroke.steps) text += (control ? "~" : " ") + in_cells(to);
    if (stroke.is_closed) text += " closed";
    if (stroke.pen.width > 1) text += " heavy";
    if (stroke.pen.dashes != Dashes::none) text += " dashed";
    return text;
}

class Publishing : public Pictures {
public:
    Canvas canvas_of(Rows rows) {
        return read(fmt::format("{}\n", fmt::join(rows, "\n")), "a.txt");
    }

    /// The strokes, the tips of the heads, and the dots.
    std::string traced(Rows rows) {
        const Figure figure = must(trace(canvas_of(rows)));
        std::vector<std::string> parts;
        for (const Stroke& stroke : figure.strokes) parts.push_back(describe(stroke));
        for (const Solid& solid : figure.solids)
            parts.push_back("tip " + in_cells(solid.outline[0]));
        for (const Dot& dot : figure.dots)
            parts.push_back((dot.is_hollow ? "ring " : "dot ") + in_cells(dot.centre));
        return fmt::format("{}", fmt::join(parts, "; "));
    }

    /// The phrases that tracing leaves.
    std::string words(Rows rows) {
        std::string text;
        for (const Phrase& phrase : phrases_of(must(trace(canvas_of(rows))).cells)) {
            if (!text.empty()) text += "; ";
            for (const TextRun& run : phrase) text += run.text;
        }
        return text;
    }
};

Result<std::string> exported(const Canvas& canvas, const ExportSettings& settings) {
    Losses losses;
    return export_picture({canvas}, settings, losses);
}

Raster<Rgba> decoded(const std::string& bytes) {
    png_image png{.version = PNG_IMAGE_VERSION};
    BOOST_REQUIRE(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
    png.format = PNG_FORMAT_RGBA;
    Raster<Rgba> pixels({static_cast<int>(png.width), static_cast<int>(png.height)});
    BOOST_REQUIRE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr));
    BOOST_TEST(png.warning_or_error == 0U, png.message);
    return pixels;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(vector_suite, Publishing)

BOOST_AUTO_TEST_CASE(a_box_is_one_stroke_in_any_alphabet) {
    const std::string box = "0,0 3,0 3,2 0,2 closed";
    BOOST_TEST(traced({"┌──┐", "│  │", "└──┘"}) == box);
    BOOST_TEST(traced({"+--+", "|  |", "+--+"}) == box);
    BOOST_TEST(traced({"----", "|  |", "----"}) == box);
    BOOST_TEST(traced({"┏━━┓", "┃  ┃", "┗━━┛"}) == box + " heavy");
    BOOST_TEST(traced({"┌╌╌┐", "╎  ╎", "└╌╌┘"}) == box + " dashed");
    BOOST_TEST(traced({"+==+", ":  :", "+==+"}) == box + " dashed");
}

BOOST_AUTO_TEST_CASE(corners_are_round_or_cut_as_they_are_drawn) {
    const std::string round = "1,0 3,0~4,0.5 4,1.5~3,2 1,2~0,1.5 0,0.5~1,0 closed";
    BOOST_TEST(traced({"╭───╮", "│   │", "╰───╯"}) == round);
    BOOST_TEST(traced({".---.", "|   |", "'---'"}) == round);
    const std::string cut = "1,0 3,0 4,0.5 4,1.5 3,2 1,2 0,1.5 0,0.5 closed";
    BOOST_TEST(traced({"◇───◇", "│   │", "◇───◇"}) == cut);
    BOOST_TEST(traced({"/---\\", "|   |", "\\---/"}) == cut);
    BOOST_TEST(words({" .---.", "| end |", " '---'", " .-.", "( a )", " '-'"}) == "end; a");
}

BOOST_AUTO_TEST_CASE(lines_reach_walls_and_go_straight_through_junctions) {
    BOOST_TEST(traced({"|    |", "|----|", "|    |"}) == "0,-0.5 0,2.5; 5,-0.5 5,2.5; 0,1 5,1");
    BOOST_TEST(traced({" │", "─┼─", " │"}) == "1,-0.5 1,2.5; -0.5,1 2.5,1");
    BOOST_TEST(traced({"--+--", "  |"}) == "-0.5,0 4.5,0; 2,0 2,1.5");
}

BOOST_AUTO_TEST_CASE(two_corners_that_touch_stay_apart) {
    BOOST_TEST(traced({"--+--", "  +--", "--+", "  |"}) ==
               "-0.5,0 4.5,0; 2,0 2,1 4.5,1; -0.5,2 2,2 2,3.5");
}

BOOST_AUTO_TEST_CASE(a_heavy_line_is_heavy_from_end_to_end) {
    BOOST_TEST(traced({"─┬─", " ┃"}) == "-0.5,0 2.5,0; 1,0 1,1.5 heavy");
    BOOST_TEST(traced({"|", "|", "#", "#", "# note"}) == "0,-0.5 0,1.5; 0,1.5 0,3.5 heavy");
}

BOOST_AUTO_TEST_CASE(a_head_touches_the_wall_that_it_points_at_or_is_set_in) {
    BOOST_TEST(traced({"   │", "──►│", "   │"}) == "3,-0.5 3,2.5; -0.5,1 2,1; tip 2.94,1");
    BOOST_TEST(contains(traced({"   │", "──►┤", "   │"}), "-0.5,1 2,1; tip 2.94,1"));
    BOOST_TEST(contains(traced({"  |", "--v--"}), "-0.5,1 4.5,1; tip 2,0.969"));
    BOOST_TEST(contains(traced({"│ │", "│►│", "│ │"}), "0,1 1,1; tip 1.94,1"));
    BOOST_TEST(traced({"a <--- b"}) == "2.5,0 5.5,0; tip 1.5,0");
}

BOOST_AUTO_TEST_CASE(a_double_line_is_two_rails_that_turn_together) {
    BOOST_TEST(traced({"╔═", "║"}) ==
               "1.5,0.0625 0.125,0.0625 0.125,1.5; 1.5,-0.0625 -0.125,-0.0625 -0.125,1.5");
    BOOST_TEST(traced({"===="}) == "-0.5,-0.0625 3.5,-0.0625; -0.5,0.0625 3.5,0.0625");
}

BOOST_AUTO_TEST_CASE(diagonals_underscores_and_spaced_dashes_are_lines) {
    BOOST_TEST(traced({" __", "/  \\", "\\__/"}) ==
               "2.5,0.5 0.5,0.5 -0.5,1.5 0.5,2.5 2.5,2.5 3.5,1.5 closed");
    BOOST_TEST(traced({"--+", "   \\", "    v"}) == "-0.5,0 2,0 4,2; tip 4.5,2.5");
    BOOST_TEST(traced({"+ - - +"}) == "0,0 6,0 dashed");
    BOOST_TEST(traced({"o---*"}) == "0.5,0 4,0; ring 0,0; dot 4,0");
}

BOOST_AUTO_TEST_CASE(prose_and_code_stay_text) {
    BOOST_TEST(traced({"Use --flag, a-b or x -> y; i--, C++, __init__, /usr/bin, x === y",
                       "// cat a | grep b    name: v    - item    if (a || b)    2 * 3 ^ 4",
                       "// cat c | grep d    kind: o    - item    if (c || d)    and / or"}) == "");
    BOOST_TEST(words({"+---------------+", "| a | b, -v x/y |", "| key: C++ etc. |",
                      "+---------------+"}) == "a | b, -v x/y; key: C++ etc.");
    BOOST_TEST(words({"┌─ Title ─┐", "└──label─►┘"}) == "Title; label");
}

BOOST_AUTO_TEST_CASE(a_phrase_is_one_text_whatever_its_scripts_and_colours) {
    BOOST_TEST(words({"Grüße 한글 🎉  \x1B[31mre\x1B[1md"}) == "Grüße 한글 🎉; red");
    const std::string svg = write({canvas_of({"é <b> 한글"})}, "svg", {.vector = true});
    BOOST_TEST(contains(svg, R"(<tspan x="0" textLength="48")"));
    BOOST_TEST(contains(svg, R"(>é &lt;b&gt; </tspan><tspan x="48" textLength="32")"));
    BOOST_TEST(contains(svg, ">한글</tspan></text>"));
}

BOOST_AUTO_TEST_CASE(any_jumble_of_marks_is_drawn_and_keeps_its_words) {
    constexpr std::u32string_view marks = U"   --||++/\\_.'()<>^vo*:=─│┼╔╣╭╳►▷◇○×w";
    std::minstd_rand random(1);
    Canvas canvas({120, 60});
    for_each_point(canvas.bounds(), [&](Point place) {
        canvas.put(place, Cell(Glyph(marks[random() % marks.size()])));
    });
    const Figure figure = must(trace(canvas));
    BOOST_TEST(!any_point(canvas.bounds(), [&](Point place) {
        return canvas.at(place).glyph().is('w') && figure.cells.at(place) != canvas.at(place);
    }));
    BOOST_TEST(!contains(write({canvas}, "svg", {.vector = true}), "nan"));
    BOOST_TEST(decoded(write({canvas}, "png", {.vector = true})).size() == Size(960, 960));
}

BOOST_AUTO_TEST_CASE(tracing_has_a_limit) {
    Canvas canvas({1001, 1000});
    canvas.fill(canvas.bounds(), Cell(Glyph(U'─')));
    BOOST_TEST(fails_with(trace(canvas), "--region"));
}

BOOST_AUTO_TEST_CASE(a_transparent_png_has_sharp_lines_of_pure_ink) {
    const Canvas canvas = canvas_of({"\x1B[38;2;200;0;0m.--->", "|   \x1B[48;2;0;0;9m \x1B[m"});
    const auto pixels = decoded(write({canvas}, "png", {.vector = true, .transparent = true}));
    const auto alpha = [&](Point place) { return int{pixels[place].alpha}; };
    for (int x = 13; x < 31; ++x) {
        BOOST_TEST(alpha({x + 1, 7}) == 255);
        BOOST_TEST(alpha({x, 6}) + alpha({x, 8}) == 0);
    }
    BOOST_TEST(!any_point({0, 0, 32, 32}, [&](Point place) {
        return alpha(place) > 0 && pixels[place].colour != Rgb{200, 0, 0};
    }));
    BOOST_TEST((alpha({36, 24}) == 255 && pixels[{36, 24}].colour == Rgb{0, 0, 9}));
}

BOOST_AUTO_TEST_CASE(a_vector_svg_follows_its_reader_unless_a_theme_is_named) {
    const Picture picture{canvas_of({"--- \x1B[38;2;255;255;255mwhite"})};
    const std::string svg = write(picture, "svg", {.vector = true});
    BOOST_TEST(contains(svg, R"(<path stroke="#000000" class="stroke-e5e5e5")"));
    BOOST_TEST(contains(svg, ".stroke-e5e5e5{stroke:#e5e5e5}"));
    BOOST_TEST(contains(svg, R"(fill="#919191" class="fill-ffffff">white<)"));
    BOOST_TEST(!contains(write(picture, "svg", {.theme = Theme::dark, .vector = true}), "@media"));
    BOOST_TEST(!contains(write(picture, "svg"), "@media"));
    BOOST_TEST(!contains(write(picture, "svg", {.transparent = true}), "<rect"));
    BOOST_TEST(
        contains(write(picture, "html", {.auto_theme = true}), "light-dark(#ffffff,#000000)"));
    BOOST_TEST(!contains(write(picture, "html", {.transparent = true}), "background"));
}

BOOST_AUTO_TEST_CASE(the_title_is_the_given_one_or_the_credits_or_the_name) {
    const Picture plain{Canvas({1, 1})};
    const Picture credited = described(plain.canvas, {.title = "\"Dawn\""});
    BOOST_TEST(contains(write(plain, "svg", {.name = "a<b"}), "<title>a&lt;b</title>"));
    BOOST_TEST(contains(write(credited, "svg", {.name = "a"}), "<title>\"Dawn\"</title>"));
    BOOST_TEST(contains(write(credited, "html", {.title = "Mine"}),
                        "content=\"&quot;Dawn&quot;\">\n<title>Mine</title>"));
    const std::string png = write(plain, "png", {.title = "한지"});
    BOOST_TEST(contains(png, "iTXtTitle" + std::string(5, '\0') + "한지"));
    BOOST_TEST(decoded(png).size() == cell_pixels);
}

BOOST_AUTO_TEST_CASE(trimming_leaves_an_image_an_even_margin) {
    const Canvas canvas = drawn("new 20 9\ntext 5 1 \"ab\"\nput 9 7 c");
    BOOST_TEST(must(exported(canvas, {.region = Rect{0, 0, 20, 3}, .trim = true})) == "ab\n");
    BOOST_TEST(decoded(must(exported(canvas, {.format = "png", .trim = true}))).size() ==
               Size(5 * 8 + 32, 7 * 16 + 32));
    const Canvas letters = drawn("I 9 9\nL 3 3 R");
    BOOST_TEST(decoded(must(exported(letters, {.format = "png", .trim = true}))).size() ==
               Size(1, 1));
    BOOST_TEST(contains(must(exported(Canvas(), {.format = "svg", .trim = true})), "0 0 40 48"));
}

BOOST_AUTO_TEST_CASE(an_option_that_a_format_cannot_honour_is_refused) {
    const auto refuses = [](const char* format, const WriteSettings& writing, const char* words) {
        return fails_with(exported(Canvas(), {.format = format, .writing = writing}), words);
    };
    BOOST_TEST(refuses("gif", {.vector = true}, "--vector is for svg, png and bmp, not gif"));
    BOOST_TEST(refuses("bmp", {.transparent = true}, "is for html, svg and png, not bmp"));
    BOOST_TEST(refuses("png", {.auto_theme = true}, "--theme auto is for html and svg"));
    BOOST_TEST(refuses("txt", {.title = "a"}, "--title is for"));
    BOOST_TEST(refuses("svg", {.title = "a\nb"}, "control characters"));
    BOOST_TEST(refuses("svg", {.title = std::string(max_title_bytes + 1, 'a')}, "limit"));
}

BOOST_AUTO_TEST_SUITE_END()

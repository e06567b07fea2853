#include <random>

#include "client/live/copy_file.hpp"
#include "common/drawing/brushwork.hpp"
#include "common/drawing/half_blocks.hpp"
#include "tests/support/editor_rig.hpp"
#include "tests/support/scratch.hpp"

using namespace hanji;

namespace {

constexpr Colour red = Colour::indexed(1);
constexpr Colour green = Colour::indexed(2);
constexpr Colour blue = Colour::indexed(4);

struct Painting : TwoEditors {
    Cell cell_at(Point place) {
        bob.frame();
        return bob.context().canvas().at(place - Point{1, 1});
    }
    void commands(std::initializer_list<const char*> lines) {
        for (const char* line : lines) ann.command(line);
    }
};

void run(Canvas& canvas, std::string_view line, Style pen = {}, Brush brush = {}) {
    Command command = command_of(line);
    command.pen = pen;
    canvas.apply(must(draw(canvas, with_brush(command, brush))));
}

using Pixels = std::map<Point, Pixel>;

Pixels pixels_in(const Canvas& canvas) {
    Pixels pixels;
    for_each_point(canvas.bounds(), [&](Point place) {
        if (!is_pixels(canvas.at(place))) return;
        for (const int half : {0, 1})
            pixels[{place.x, 2 * place.y + half}] = pixels_of(canvas.at(place))[half];
    });
    return pixels;
}

void pour_naively(Pixels& pixels, Point start, Pixel ink) {
    const Pixel target = pixels.at(start);
    for (std::vector<Point> open = {start}; !open.empty();) {
        const Point place = open.back();
        open.pop_back();
        const auto found = pixels.find(place);
        if (found == pixels.end() || found->second != target) continue;
        found->second = ink;
        for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
            open.push_back(place + step);
    }
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(brushes_suite, Painting)

BOOST_AUTO_TEST_CASE(pouring_agrees_with_a_naive_flood_across_tiles) {
    std::mt19937 random(1);
    constexpr std::u32string_view glyphs = U"          ▀▄▀▄█x";
    for (int round = 0; round < 4; ++round) {
        Canvas canvas({70, 70});
        for_each_point(canvas.bounds(), [&](Point place) {
            canvas.put(place, Cell(Glyph(glyphs[random() % glyphs.size()]), {red}));
        });
        canvas.fill({30, 30, 40, 40}, Cell());
        Pixels wanted = pixels_in(canvas);
        pour_naively(wanted, {34, 69}, Pixel::ink(blue));
        run(canvas, "pour 35 70", {blue});
        BOOST_TEST((pixels_in(canvas) == wanted));
    }
}

BOOST_AUTO_TEST_CASE(erasing_on_a_layer_leaves_its_blank) {
    const Canvas empty({3, 1}, Cell::empty());
    Canvas canvas = empty;
    for (const char* line : {"pixel 1 1", "pixel 1 1 erase", "shade 2 1", "shade 2 1 lighter",
                             "fill 1 1 █", "pour 1 1 erase", "fill 1 1 x"})
        run(canvas, line);
    BOOST_TEST(canvas.row_text(0) == "xxx");
    run(canvas, "clear");
    for (const char* line : {"pixel 1 1", "pixel 1 1 erase", "shade 2 1", "shade 2 1 lighter",
                             "put 3 1 █", "pour 3 1 erase"})
        run(canvas, line);
    run(canvas, "rect 1 1 3 1 x", {red}, {.paints = Brush::Paints::foreground});
    run(canvas, "replace default", {red, red}, {.paints = Brush::Paints::background});
    BOOST_TEST((canvas == empty));
}

BOOST_AUTO_TEST_CASE(a_brush_that_does_not_suit_is_refused) {
    Command put = make_command(Verb::put, {{0, 0}}, "x");
    put.brush.size = max_brush_size + 1;
    BOOST_TEST(fails_with(check_arguments(put), "1 to 16"));
    put.brush = {.mirror = static_cast<Brush::Mirror>(9)};
    BOOST_TEST(fails_with(check_arguments(put), "unknown way"));
    Command clear = make_command(Verb::clear);
    clear.brush.size = 2;
    BOOST_TEST(fails_with(check_arguments(clear), "clear takes no such brush"));
}

BOOST_AUTO_TEST_CASE(painting_one_colour_keeps_the_glyph_and_the_other) {
    commands({"colour red blue", "text 1 1 ab한", "colour green green"});
    ann.press("Alt-Shift-P Alt-P");
    ann.click({1, 1});
    BOOST_TEST(contains(ann.screen(), "fg only"));
    ann.press("Alt-Shift-P");
    ann.drag({2, 1}, {3, 1});
    BOOST_TEST(bob.picture() == "ab한");
    BOOST_TEST((cell_at({1, 1}).style() == Style{green, blue}));
    BOOST_TEST((cell_at({2, 1}).style() == Style{red, green}));
    BOOST_TEST((cell_at({4, 1}).style() == Style{red, green}));
    commands({"paint fg", "copy 1 1 2 1 2 1"});
    BOOST_TEST((cell_at({2, 1}) == Cell(Glyph('b'), {green, green})));
}

BOOST_AUTO_TEST_CASE(a_colour_is_replaced_in_the_selection_or_everywhere) {
    commands({"colour red", "text 1 1 ab", "colour blue red", "put 3 1 c", "colour green"});
    ann.press("Shift-Right Alt-Shift-N");
    BOOST_TEST((cell_at({2, 1}).style() == Style{green}));
    BOOST_TEST((cell_at({3, 1}).style() == Style{blue, red}));
    ann.press("Ctrl-Z Alt-Shift-N");
    BOOST_TEST((cell_at({1, 1}).style() == Style{green}));
    BOOST_TEST((cell_at({3, 1}).style() == Style{blue, green}));
    commands({"put 4 1 d", "colour default", "put 5 1 e", "colour red", "replace default"});
    BOOST_TEST((cell_at({5, 1}).style() == Style{red}));
}

BOOST_AUTO_TEST_CASE(a_large_brush_paints_erases_and_shades_each_cell_once) {
    ann.press("Alt-) Alt-) Alt-D");
    ann.drag({2, 2}, {4, 2});
    BOOST_TEST(bob.picture() == "░░░░░\n░░░░░\n░░░░░");
    ann.press("Alt-( Alt-E");
    ann.click({1, 1});
    ann.press("Alt-P");
    ann.click({5, 2});
    BOOST_TEST(bob.picture() == "  ░░░\n  ░░██\n░░░░██");
    BOOST_TEST(contains(ann.screen(), "size 2"));
}

BOOST_AUTO_TEST_CASE(a_mirror_keeps_the_canvas_from_growing_under_it) {
    ann.command("resize 6 2");
    ann.press("Alt-Shift-M ( Alt-P");
    ann.drag({5, 3}, {12, 3});
    BOOST_TEST(bob.picture() == "(    )\n\n██  ██");
    BOOST_TEST((bob.context().canvas().size() == Size{6, 3}));
    ann.press("Ctrl-Z");
    BOOST_TEST(bob.picture() == "(    )");
}

BOOST_AUTO_TEST_CASE(the_pencil_stamps_the_selection_until_a_glyph_is_chosen) {
    commands({"text 1 1 \"< >\"", "put 6 1 x"});
    ann.press("Shift-Right*2");
    ann.click(ann.place_of("Stamp"));
    ann.click({6, 1});
    ann.drag({2, 2}, {2, 3});
    BOOST_TEST(bob.picture() == "< > <x>\n< >\n< >");
    ann.press("Ctrl-Z F1");
    ann.click({1, 2});
    ann.press("Tab");
    ann.click({3, 2});
    BOOST_TEST(bob.picture() == "< > <x>\n░< >");
}

BOOST_AUTO_TEST_CASE(the_fill_tool_floods_pixels) {
    commands({"colour red", R"(text 1 1 "█▀█\n▀▀▀")", "colour blue"});
    ann.press("Alt-F");
    ann.click({2, 1}, Mouse::Button::right);
    BOOST_TEST((cell_at({2, 1}) == Cell(Glyph(U'▀'), {red, blue})));
    BOOST_TEST((cell_at({2, 2}) == Cell(Glyph(U'▀'), {red})));
    ann.click({2, 1});
    BOOST_TEST(bob.picture() == "███\n▀▀▀");
    BOOST_TEST((cell_at({3, 2}).style() == Style{blue}));
}

BOOST_AUTO_TEST_CASE(a_copy_keeps_its_colours_in_another_editor) {
    const Scratch scratch;
    CopyFile anns(scratch.path("clipboard"));
    CopyFile bobs(scratch.path("clipboard"));
    ann.copy_store = &anns;
    bob.copy_store = &bobs;
    commands({"colour red blue", R"(text 1 1 "ab\nc")"});
    ann.press("Shift-Right Shift-Down Ctrl-C");
    BOOST_TEST(ann.editor.take_requests().clipboard.value() == "ab\nc");
    bob.press("Right*3");
    bob.handle(Paste{"ab\rc\r"});
    BOOST_TEST((cell_at({4, 2}) == Cell(Glyph('c'), {red, blue})));
    bob.handle(Paste{"ab\rd"});
    BOOST_TEST((cell_at({4, 1}) == Cell(Glyph('a'))));
    bob.press("Ctrl-V Enter");
    BOOST_TEST((cell_at({4, 1}) == Cell(Glyph('a'), {red, blue})));

    scratch.write("clipboard", "damaged");
    BOOST_TEST(!bobs.load().has_value());
}

BOOST_AUTO_TEST_SUITE_END()

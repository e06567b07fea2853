#include <set>

#include <gif_lib.h>

#include "common/diagram/line_glyphs.hpp"
#include "common/formats/gif.hpp"
#include "common/raster/shapes.hpp"
#include "tests/support/art_bytes.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/scratch.hpp"

using namespace hanji;

namespace {

auto read_gif(const std::string& bytes) {
    const Scratch scratch;
    scratch.write("a.gif", bytes);
    const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
    std::unique_ptr<GifFileType, decltype(close)> gif(
        DGifOpenFileName(scratch.path("a.gif").c_str(), nullptr));
    BOOST_REQUIRE(DGifSlurp(gif.get()) == GIF_OK);
    return gif;
}

/// A character for each pixel of `area`: # for ink.
std::string pixels_of(const Canvas& canvas, Rect area) {
    const Image image = must(Renderer({}).render(canvas, canvas.bounds()));
    std::string text;
    for_each_point(area, [&](Point place) { text += image[place] == Rgb{} ? '.' : '#'; });
    return text;
}

Image rendered(const Picture& picture, const WriteSettings& settings = {}) {
    Losses losses;
    return must(image_of(picture, settings, losses));
}

std::string row_of(const Image& image, int y) {
    std::string text;
    for (int x = 0; x < image.size().width; ++x) text += image[{x, y}] == Rgb{} ? '.' : '#';
    return text;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(images_suite, Pictures)

BOOST_AUTO_TEST_CASE(a_bitmap_of_letters_has_padded_rows_from_the_bottom_up) {
    const std::string bitmap = write({drawn("I 1 2\nL 1 1 R")}, "bmp");
    BOOST_TEST(bitmap.substr(0, 3) == "BM\x3E");
    BOOST_TEST(bitmap.substr(54) == std::string("\xFF\xFF\xFF\0\0\0\xFF\0", 8));
}

BOOST_AUTO_TEST_CASE(every_arm_meets_its_neighbour_at_the_same_pixels) {
    constexpr std::array across = {"........", "...#....", "..###...", "..#.#..."};
    constexpr std::u32string_view dashed = U"╌╍╎╏┄┅┆┇┈┉┊┋";
    for (char32_t code = U'─'; code <= U'╿'; ++code) {
        const auto arms = arms_of(Glyph(code));
        if (!arms || dashed.find(code) != std::u32string_view::npos) continue;
        const Canvas canvas({1, 1}, Cell(Glyph(code)));
        const std::array<Rect, 4> edges = {
            {{0, 0, 8, 1}, {7, 4, 8, 12}, {0, 15, 8, 16}, {0, 4, 1, 12}}};
        for (std::size_t arm = 0; arm < edges.size(); ++arm) {
            const bool touches_corner = code >= U'╭' && code <= U'╰' && arm == 3;
            const std::string found = pixels_of(canvas, edges[arm]);
            const std::string wanted = across[static_cast<std::size_t>((*arms)[arm])];
            BOOST_TEST((touches_corner ? found[3] == wanted[3] : found == wanted),
                       Glyph(code).text() << ' ' << found);
        }
    }
}

BOOST_AUTO_TEST_CASE(letters_come_from_a_font_and_a_missing_one_is_named) {
    BOOST_TEST(contains(pixels_of(drawn("new 1 1\nput 1 1 H"), Rect::of(cell_pixels)), "####"));
    write({drawn("new 2 1\nput 2 1 \U0010FFFD")}, "png");
    BOOST_TEST(contains(warnings(), "no installed font draws all of these glyphs, at 2,1"));
}

BOOST_AUTO_TEST_CASE(classic_art_has_the_pixels_of_its_font) {
    const Canvas canvas = drawn("new 3 1\ntext 1 1 A─░");
    const Image vga = rendered(described(canvas, {.theme = Theme::vga}));
    BOOST_TEST(vga.size() == Size(24, 16));
    BOOST_TEST(row_of(vga, 2) == "...#...............#...#");
    BOOST_TEST(row_of(vga, 7) == "#######.########.#...#..");
    // Only lines and blocks go on into the ninth column.
    const Image nine =
        rendered(described(canvas, {.font_name = "IBM VGA", .spacing = LetterSpacing::nine}));
    BOOST_TEST(row_of(nine, 7) == "#######..#########.#...#...");
    BOOST_TEST(rendered(described(canvas, {.font_name = "ibm vga50 437"}), {.scale = 2}).size() ==
               Size(48, 16));

    std::set<std::string> looks;
    for (const std::string& name : font_names()) {
        looks.insert(font_named(name).value().rows);
        write(described(drawn("new 1 1\nput 1 1 A"), {.font_name = name}), "png");
    }
    BOOST_TEST(looks.size() == font_names().size());
    BOOST_TEST(warnings() == "");
    write(described(canvas, {.font_name = "IBM EGA"}), "png");
    BOOST_TEST(warnings() == "its font 'IBM EGA' is not used");
}

BOOST_AUTO_TEST_CASE(bright_ink_takes_the_second_half_of_512_glyphs) {
    std::string font(512, '\0');
    font['a'] = '\xF0';
    font[256 + 'a'] = '\x0F';
    const std::string palette = std::string(3, '\0') + std::string(45, '\x3F');
    const Image image =
        rendered(must(try_read(xbin_header(2, 1, 1 | 2 | 16) + palette + font + "a\1a\x09", "a")));
    BOOST_TEST(image.size() == Size(16, 1));
    BOOST_TEST(row_of(image, 0) == "####........####");
    BOOST_TEST((image[{0, 0}].hex() == 0xFFFFFFU));
}

BOOST_AUTO_TEST_CASE(a_glyph_that_the_font_lacks_is_fitted_to_its_cell) {
    const Image image =
        rendered(described(drawn("new 1 1\nput 1 1 ▗"), {.font_name = "IBM VGA50"}));
    BOOST_TEST(image.size() == Size(8, 8));
    BOOST_TEST(row_of(image, 3) == "........");
    BOOST_TEST(row_of(image, 4) == "....####");
}

BOOST_AUTO_TEST_CASE(a_gif_of_several_frames_is_the_animation) {
    const char* frames = R"({"contents":["ab"],"colorMap":[[[8,0]],[[8,0]]]},
                            {"delay":1.5,"contents":["cd"],"colorMap":[[[8,0]],[[8,0]]]})";
    const auto gif = read_gif(write(must(try_read(dur(7, "16", frames), "a")), "gif"));
    BOOST_REQUIRE(gif->ImageCount == 2);
    for (const auto& [frame, delay] : {std::pair{0, 25}, {1, 150}}) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif.get(), frame, &control);
        BOOST_TEST(control.DelayTime == delay);
    }
    BOOST_TEST(warnings() == "");
}

BOOST_AUTO_TEST_CASE(half_blocks_come_back_from_a_png) {
    const Canvas canvas =
        drawn("new 2 1\ncolour #102030 #405060\nput 1 1 ▀\ncolour #708090\nput 2 1 █");
    const std::string png = write({canvas}, "png", {.scale = 2});
    BOOST_TEST((read(png, "a.txt", {.width = 2}) == canvas));
    BOOST_TEST(read(png, "a").size() == Size(32, 16));
    BOOST_TEST(fails_with(try_read(png.substr(0, png.size() - 30), "a"), "cut short"));
}

BOOST_AUTO_TEST_CASE(an_image_has_a_limit) {
    Losses losses;
    BOOST_TEST(fails_with(write_png({Canvas({2000, 2000})}, {}, losses), "--region"));
}

BOOST_AUTO_TEST_CASE(a_frame_of_a_gif_holds_only_what_has_changed) {
    using namespace std::chrono_literals;
    Losses losses;
    GifWriter writer({}, {}, losses);
    for (const char* script : {"I 9 4", "I 9 4", "I 9 4\nL 5 3 R"})
        must(writer.add_frame(drawn(script), 100ms));
    const auto gif = read_gif(must(std::move(writer).finish()));
    BOOST_REQUIRE(gif->ImageCount == 2);
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif.get(), 0, &control);
    BOOST_TEST(control.DelayTime == 20);
    const SavedImage& second = gif->SavedImages[1];
    BOOST_TEST(Point(second.ImageDesc.Left, second.ImageDesc.Top) == Point(3, 2));
    const GifColorType middle = second.ImageDesc.ColorMap->Colors[second.RasterBits[1]];
    BOOST_TEST(Rgb(middle.Red, middle.Green, middle.Blue).hex() == 0xFF0000U);
}

BOOST_AUTO_TEST_CASE(a_gif_of_many_colours_keeps_its_background_exact) {
    std::string script = "new 40 12\ncolour default #123457\nrect 1 1 40 12 \" \"\n";
    for (int index = 0; index < 400; ++index) {
        script += fmt::format("colour #{:06x} #123457\nput {} {} g\n", index * 41'777,
                              1 + index % 40, 2 + index / 40);
    }
    Losses losses;
    const auto gif = read_gif(must(write_gif({drawn(script)}, {}, losses)));
    const SavedImage& frame = gif->SavedImages[0];
    BOOST_TEST(frame.ImageDesc.ColorMap->ColorCount == 256);
    const GifColorType corner = frame.ImageDesc.ColorMap->Colors[frame.RasterBits[0]];
    BOOST_TEST(Rgb(corner.Red, corner.Green, corner.Blue).hex() == 0x123457U);
}

BOOST_AUTO_TEST_SUITE_END()

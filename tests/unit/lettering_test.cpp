#include "common/lettering/lettering.hpp"

#include "client/fonts/font_folders.hpp"
#include "common/canvas/plain_text.hpp"
#include "tests/support/editor_rig.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

using namespace hanji;

namespace {

/// A font of one row, in which each letter is itself between a slash and a backslash.
std::string tiny_font(std::string_view layout, std::string_view line_end = "\n") {
    std::string font =
        fmt::format("flf2a$ 1 1 5 {} 1{}comment{}$@@{}", layout, line_end, line_end, line_end);
    for (char code = '!'; code <= '~'; ++code) font += fmt::format("\\{}/@@{}", code, line_end);
    return font;
}

std::string lettered(const std::string& font, std::string_view words) {
    return plain_text(must(letter(must(FigletFont::parse(font)), words, {})));
}

/// Without the blanks at the ends of its lines, and at its own end.
std::string without_margins(std::string_view text) {
    std::string bare;
    for (const std::string& line : lines_of(std::string(text)))
        bare += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    return bare.erase(bare.find_last_not_of('\n') + 1);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(lettering_suite)

BOOST_AUTO_TEST_CASE(every_installed_font_gives_what_figlet_gives) {
    FontFolders fonts(/*reaches_files=*/false);
    for (const std::string& name : must(fonts.names())) {
        const auto font = must(fonts.load(name));
        std::string letters;
        for (char code = ' '; code <= '~'; ++code) {
            if (font->letters.contains(code)) letters += code;
        }
        // Each stride puts every letter next to another neighbour.
        for (const std::size_t stride : {1, 2, 7, 33}) {
            std::string words;
            for (std::size_t index = 0; index < letters.size(); ++index)
                words += letters[(index * stride + stride) % letters.size()];
            Process figlet({"figlet", "-f", name, "-l", "-w", "9000", "--", words}, ".");
            BOOST_TEST(without_margins(plain_text(must(letter(*font, words, {})))) ==
                           without_margins(figlet.finish().out),
                       name << ": " << words);
        }
    }
}

BOOST_AUTO_TEST_CASE(the_header_chooses_the_spacing) {
    BOOST_TEST(lettered(tiny_font("-1"), "ab c") == "\\a/\\b/ \\c/\n");
    BOOST_TEST(lettered(tiny_font("16"), "ab c\nd") == "\\a|b/ \\c/\n\\d/\n");
    BOOST_TEST(lettered(tiny_font("1"), "ab") == "\\a/\\b/\n");
}

BOOST_AUTO_TEST_CASE(fonts_come_in_several_encodings) {
    const std::string font = "\xEF\xBB\xBF" + tiny_font("0", "\r\n");
    const std::string german = "@@\n@@\n@@\n@@\n@@\n@@\n@@\n";
    BOOST_TEST(lettered(font + german + "0xE9 e acute\n▄é@@\n", "é") == "▄é\n");
    BOOST_TEST(lettered(tiny_font("0") + german + "0351\n\xE9@@\n\n\x1A", "e\u0301") == "é\n");
}

BOOST_AUTO_TEST_CASE(bad_fonts_and_words_are_refused_with_the_cause) {
    BOOST_TEST(fails_with(FigletFont::parse(""), "starts with flf2a"));
    BOOST_TEST(fails_with(FigletFont::parse("PK\x03\x04"), "zipped"));
    BOOST_TEST(fails_with(FigletFont::parse("flf2a$ 9999 1 1 1 0"), "line 1: the height"));
    BOOST_TEST(fails_with(FigletFont::parse("flf2a$ 1 1 1 1 0\n$@\n!@"),
                          "line 3: the font ends before character 34"));
    std::string text = tiny_font("0");
    text.replace(text.find("\\z/"), 3, "\x1B[m");
    const FigletFont font = must(FigletFont::parse(text));
    BOOST_TEST(fails_with(letter(font, "z", {}), "draws with '\\x1B'"));
    BOOST_TEST(fails_with(letter(font, "a한", {}), "has no '한'"));
    BOOST_TEST(fails_with(letter(font, " ", {}), "nothing to letter"));
    BOOST_TEST(fails_with(letter(font, std::string(1000, 'a') + std::string(99, '\n'), {}),
                          "at most 65536 cells"));
}

BOOST_AUTO_TEST_CASE(only_somebody_with_files_can_name_one) {
    const Scratch scratch;
    scratch.write("my.flf", tiny_font("0"));
    BOOST_TEST(FontFolders(true).load(scratch.path("my.flf")).has_value());
    BOOST_TEST(fails_with(FontFolders(false).load(scratch.path("my.flf")), "there is no font"));
}

BOOST_AUTO_TEST_CASE(the_editor_shows_the_letters_before_they_are_placed) {
    struct TwoFonts : FigletFonts {
        Result<std::vector<std::string>> names() override {
            return std::vector<std::string>{"0", "16"};
        }
        Result<std::shared_ptr<const FigletFont>> load(const std::string& name) override {
            return std::make_shared<const FigletFont>(must(FigletFont::parse(tiny_font(name))));
        }
    } fonts;
    ManualRoom room;
    EditorRig ann(room, "ann");
    ann.figlet_fonts = &fonts;
    ann.command("row 2 .");
    ann.command("resize 12 2");
    ann.press("Alt-Shift-X x Esc");
    BOOST_TEST(!contains(ann.screen(), "\\x/"));
    ann.press("Alt-Shift-X");
    ann.type("ab c");
    BOOST_TEST(contains(ann.screen(), "\\a/\\b/ \\c/"));
    ann.press("Down");
    BOOST_TEST(contains(ann.screen(), "\\a|b/ \\c/"));
    BOOST_TEST(ann.picture() == "\n............");
    ann.press("Enter Down Right Enter");
    BOOST_TEST(ann.picture() == "\n.\\a|b/.\\c/..");
    BOOST_TEST((ann.context().clipboard.opacity() == Opacity::opaque));
    ann.press("Ctrl-Z");
    ann.command("figlet 1 1 0 \"z\"");
    BOOST_TEST(ann.picture() == "\\z/\n............");
}

BOOST_AUTO_TEST_SUITE_END()

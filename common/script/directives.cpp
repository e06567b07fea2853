#include "common/script/directives.hpp"

#include <array>

#include "common/drawing/brushwork.hpp"

namespace hanji {
namespace {

using namespace directive;

constexpr Duration longest_sleep = std::chrono::hours(24);

Result<Statement> with_glyph(Scanner& line, Verb verb, std::initializer_list<Point> points) {
    HANJI_ASSIGN(const std::string glyph, line.glyph("C"));
    return make_command(verb, points, glyph);
}

template <class Plain>
Result<Statement> plain(Scanner& /*line*/) {
    return Plain{};
}

Result<Statement> clear(Scanner& /*line*/) {
    return make_command(Verb::clear);
}

template <Verb Action>
Result<Statement> at_cell(Scanner& line) {
    HANJI_ASSIGN(const Point place, line.point());
    return with_glyph(line, Action, {place});
}

Result<Statement> vertical(Scanner& line) {
    HANJI_ASSIGN(const Point from, line.point("X", "Y1"));
    HANJI_ASSIGN(const int to, line.coordinate("Y2"));
    return with_glyph(line, Verb::rect, {from, {from.x, to}});
}

Result<Statement> horizontal(Scanner& line) {
    HANJI_ASSIGN(const int from, line.coordinate("X1"));
    HANJI_ASSIGN(const Point to, line.point("X2", "Y"));
    return with_glyph(line, Verb::rect, {{from, to.y}, to});
}

Result<Statement> rectangle(Scanner& line) {
    HANJI_ASSIGN(const Point from, line.point("X1", "Y1"));
    HANJI_ASSIGN(const Point to, line.point("X2", "Y2"));
    return with_glyph(line, Verb::rect, {from, to});
}

Result<Statement> save(Scanner& line) {
    Save query;
    if (!line.at_end()) {
        HANJI_ASSIGN(query.name, line.words("NAME"));
    }
    return query;
}

Result<Statement> set_pen(Scanner& line) {
    if (line.at_end()) return fail("FG is missing");
    SetPen pen;
    HANJI_ASSIGN(pen.foreground, Colour::parse(line.word()));
    if (!line.at_end()) {
        HANJI_ASSIGN(pen.background, Colour::parse(line.word()));
    }
    return pen;
}

Result<Statement> set_size(Scanner& line) {
    HANJI_ASSIGN(const int size, line.number("SIZE"));
    if (size < 1 || size > max_brush_size) return fail("SIZE must be 1 to {}", max_brush_size);
    return SetSize{static_cast<std::uint8_t>(size)};
}

/// `words` are in the order of the enumerators of `Choice`.
template <class Choice>
Result<Choice> one_of(Scanner& line, std::initializer_list<std::string_view> words) {
    HANJI_ASSIGN(const int index, line.choice("a word", std::span(words.begin(), words.size())));
    return static_cast<Choice>(index);
}

Result<Statement> set_mirror(Scanner& line) {
    HANJI_ASSIGN(const auto mirror, one_of<Brush::Mirror>(line, {"off", "across", "down", "both"}));
    return SetMirror{mirror};
}

Result<Statement> set_paints(Scanner& line) {
    HANJI_ASSIGN(const auto paints, one_of<Brush::Paints>(line, {"all", "fg", "bg"}));
    return SetPaints{paints};
}

Result<Statement> grab(Scanner& line) {
    HANJI_ASSIGN(const Point from, line.point("X1", "Y1"));
    HANJI_ASSIGN(const Point to, line.point("X2", "Y2"));
    return Grab{Rect::spanning(from, to)};
}

Result<Statement> lettering(Scanner& line) {
    Lettering wanted;
    HANJI_ASSIGN(wanted.place, line.point());
    HANJI_ASSIGN(wanted.font, line.phrase("FONT"));
    HANJI_ASSIGN(wanted.words, line.words("\"words\""));
    return wanted;
}

Result<Statement> pause(Scanner& line) {
    HANJI_ASSIGN(const int ms, line.number("MS"));
    if (ms < 0 || ms > longest_sleep.count())
        return fail("MS must be 0 to {}", longest_sleep.count());
    return Sleep{Duration(ms)};
}

template <class CellQuery>
Result<Statement> of_cell(Scanner& line) {
    HANJI_ASSIGN(const Point place, line.point());
    return CellQuery{place};
}

Result<Statement> overdraw(Scanner& line) {
    return line.at_end() ? Overdraw{} : of_cell<Overdraw>(line);
}

Result<Statement> find(Scanner& line) {
    HANJI_ASSIGN(std::string words, line.words("\"words\""));
    if (words.empty()) return fail("there is nothing to find");
    return Find{std::move(words)};
}

constexpr auto directives = std::to_array<DirectiveSpec>({
    {"colour", "FG [BG]", set_pen, "Choose the pen: a name, 0 to 255, #rrggbb or default"},
    {"color", "FG [BG]", set_pen, "The same as colour"},
    {"brush", "SIZE", set_size, "Make dots and lines 1 to 16 cells thick"},
    {"mirror", "off|across|down|both", set_mirror, "Also draw the mirror image"},
    {"paint", "all|fg|bg", set_paints, "Change whole cells, or only one of their colours"},
    {"grab", "X1 Y1 X2 Y2", grab, "Make a block the stamp"},
    {"stamp", "X Y", of_cell<Stamp>, "Put the stamp down"},
    {"figlet", "X Y FONT \"words\"", lettering, "Write large letters in a FIGlet font"},
    {"begin", "", plain<Begin>, "Make the edits up to the next end one step"},
    {"end", "", plain<End>, "Close the step that begin opened"},
    {"sleep", "MS", pause, "Wait"},
    {"get", "X Y", of_cell<Get>, "Print one character"},
    {"history", "X Y", of_cell<History>, "Print each change of a cell"},
    {"overdraw", "[X Y]", overdraw, "Print how often a cell, or all of them, changed"},
    {"show", "", plain<Show>, "Print the canvas in a frame"},
    {"shapes", "", plain<Shapes>, "Print the boxes and connectors, as JSON"},
    {"find", "\"words\"", find, "Print the place of each match"},
    {"layers", "", plain<Layers>, "Print the layers, from the bottom up"},
    {"frames", "", plain<Frames>, "Print the frames, with their milliseconds"},
    {"properties", "", plain<ListProperties>, "Print the credits and the look, as script lines"},
    {"seq", "", plain<NewestSeq>, "Print the number of the newest entry"},
    {"game", "", plain<Game>, "Print the players, their points and whose turn it is"},
});

constexpr auto letters = std::to_array<DirectiveSpec>({
    {"C", "", clear, "Make every cell blank"},
    {"L", "X Y C", at_cell<Verb::put>, "Write one cell"},
    {"V", "X Y1 Y2 C", vertical, "Draw a vertical segment"},
    {"H", "X1 X2 Y C", horizontal, "Draw a horizontal segment"},
    {"K", "X1 Y1 X2 Y2 C", rectangle, "Fill a rectangle"},
    {"F", "X Y C", at_cell<Verb::fill>, "Flood the connected equal cells"},
    {"S", "[NAME]", save, "Print the rows, and write the file NAME"},
    {"X", "", plain<Exit>, "End the script"},
});

}  // namespace

std::string DirectiveSpec::usage() const {
    return arguments.empty() ? std::string(word) : fmt::format("{} {}", word, arguments);
}

Result<Statement> DirectiveSpec::read(Scanner& line) const {
    if (parse != nullptr) return parse(line);
    OrderText text{std::string(word)};
    if (!arguments.empty() && !(arguments.starts_with('[') && line.at_end())) {
        HANJI_ASSIGN(text.argument, line.phrase(arguments));
    }
    HANJI_ASSIGN(Order order, parse_order(text));
    return order;
}

std::span<const DirectiveSpec> directive_table() {
    static const std::vector<DirectiveSpec> table = [] {
        std::vector<DirectiveSpec> all(directives.begin(), directives.end());
        for (const OrderSpec& order : order_table())
            all.push_back({order.word, order.argument, nullptr, order.summary});
        all.insert(all.end(), letters.begin(), letters.end());
        return all;
    }();
    return table;
}

}  // namespace hanji

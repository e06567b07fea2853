#include "common/drawing/table.hpp"

#include <algorithm>
#include <array>

#include "common/drawing/tools.hpp"

namespace hanji {
namespace {

// The parameters have short names, which the rest of the folder should not see.
namespace rows {

using Kind = Parameter::Kind;

constexpr Parameter x{Kind::coordinate, "X"};
constexpr Parameter y{Kind::coordinate, "Y"};
constexpr Parameter x1{Kind::coordinate, "X1"};
constexpr Parameter y1{Kind::coordinate, "Y1"};
constexpr Parameter x2{Kind::coordinate, "X2"};
constexpr Parameter y2{Kind::coordinate, "Y2"};
constexpr Parameter width{Kind::count, "W"};
constexpr Parameter height{Kind::count, "H"};
constexpr Parameter glyph{Kind::glyph, "C"};
constexpr Parameter words{Kind::words, "\"words\""};

constexpr Parameter name{Kind::name, "NAME"};
constexpr Parameter when{Kind::when, "SEQ"};

constexpr std::array<std::string_view, 2> scopes = {"", "mine"};
constexpr Parameter scope{Kind::choice, "mine", true, scopes};

constexpr std::array<std::string_view, 5> styles = {"single", "double", "round", "heavy", "ascii"};
constexpr Parameter style{Kind::choice, "STYLE", true, styles};

constexpr std::array<std::string_view, 2> axes = {"across", "down"};
constexpr Parameter axis{Kind::choice, "across|down", false, axes};

constexpr std::array<std::string_view, 2> lines = {"row", "col"};
constexpr Parameter row_or_col{Kind::choice, "row|col", false, lines};
constexpr Parameter nth{Kind::coordinate, "N"};
constexpr Parameter columns{Kind::count, "N"};

constexpr std::array<std::string_view, 2> opacities = {"opaque", "transparent"};
constexpr Parameter opacity{Kind::choice, "opaque|transparent", true, opacities};

constexpr std::array<std::string_view, 2> filled_or_not = {"", "filled"};
constexpr Parameter filled{Kind::choice, "filled", true, filled_or_not};

constexpr std::array<std::string_view, 2> erase_or_not = {"", "erase"};
constexpr Parameter erases{Kind::choice, "erase", true, erase_or_not};

constexpr std::array<std::string_view, 2> lighter_or_not = {"", "lighter"};
constexpr Parameter lighter{Kind::choice, "lighter", true, lighter_or_not};

constexpr std::array<std::string_view, 4> rules = {"freestyle", "standard", "omok", "renju"};
constexpr Parameter board_size{Kind::count, "SIZE", true};
constexpr Parameter rule{Kind::choice, "RULE", true, rules};
constexpr Parameter seconds{Kind::count, "SECONDS", true};

constexpr std::array<std::string_view, 2> timeouts = {"pass", "lose"};
constexpr Parameter timeout{Kind::choice, "pass|lose", true, timeouts};

constexpr Parameter one_box{Kind::box, "BOX"};
constexpr Parameter boxes{Kind::boxes, "BOXES"};
constexpr Parameter box_label{Kind::label, "\"label\""};
constexpr Parameter dx{Kind::count, "DX"};
constexpr Parameter dy{Kind::count, "DY"};
constexpr Parameter new_style{Kind::choice, "STYLE", false, styles};

constexpr std::array<std::string_view, 4> ways = {"up", "right", "down", "left"};
constexpr Parameter way{Kind::choice, "up|right|down|left", false, ways};
constexpr std::array<std::string_view, 5> ways_or_not = {"", "up", "right", "down", "left"};
constexpr Parameter any_way{Kind::flag, "up|right|down|left", true, ways_or_not};

constexpr std::array<std::string_view, 6> edges = {"left", "centre", "right",
                                                   "top",  "middle", "bottom"};
constexpr Parameter edge{Kind::choice, "EDGE", false, edges};

constexpr std::array<std::string_view, 3> heads_choices = {"", "both", "plain"};
constexpr Parameter heads{Kind::flag, "both|plain", true, heads_choices};

constexpr std::array<std::string_view, 12> layer_actions = {
    "add",   "name",  "hide",  "show",   "lock",      "unlock",
    "raise", "lower", "merge", "remove", "reference", "artwork"};
constexpr Parameter layer_action{Kind::choice, "ACTION", false, layer_actions};
constexpr std::array<std::string_view, 5> frame_actions = {"add", "copy", "remove", "time", "move"};
constexpr Parameter frame_action{Kind::choice, "ACTION", false, frame_actions};
constexpr std::array<std::string_view, 5> credits = {"title", "author", "group", "date",
                                                     "comments"};
constexpr Parameter credit{Kind::choice, "FIELD", false, credits};
constexpr std::array<std::string_view, 7> looks = {"font",    "glyphs", "palette", "ice",
                                                   "spacing", "aspect", "theme"};
constexpr Parameter look{Kind::choice, "FIELD", false, looks};

/// A word that is there or not.
template <const std::string_view& Word>
constexpr std::array<std::string_view, 2> or_not = {"", Word};
template <const std::string_view& Word>
constexpr Parameter flag{Kind::flag, Word, true, or_not<Word>};

constexpr std::string_view alone = "alone";
constexpr std::string_view between = "between";
constexpr std::string_view dashed = "dashed";
constexpr std::string_view one = "one";
constexpr std::string_view reversed = "reversed";

constexpr Parameter maybe(Parameter parameter) {
    parameter.optional = true;
    return parameter;
}

/// In the order of Verb.
std::vector<CommandSpec> make_table() {
    using namespace tools;
    // clang-format off
    return {
        {Verb::put, "put", {x, y, glyph}, put, "Write one cell"},
        {Verb::row, "row", {y, glyph}, row, "Fill a whole row"},
        {Verb::col, "col", {x, glyph}, col, "Fill a whole column"},
        {Verb::rect, "rect", {x1, y1, x2, y2, glyph}, rect, "Fill a rectangle"},
        {Verb::fill, "fill", {x, y, glyph}, flood_fill, "Flood the connected equal cells"},
        {Verb::text, "text", {x, y, words}, text, "Write text; \\n starts the next row"},
        {Verb::clear, "clear", {}, clear, "Make every cell blank", Reach::room},
        {Verb::new_canvas, "new", {width, height}, new_canvas, "Start a new canvas", Reach::room},
        {Verb::new_letter_canvas, "I", {width, height}, new_canvas, "Start a new canvas of O",
         Reach::room},
        {Verb::inc, "inc", {x, y}, shift_ascii, "Change a cell to the next ASCII character"},
        {Verb::dec, "dec", {x, y}, shift_ascii, "Change a cell to the previous ASCII character"},
        {Verb::upper, "upper", {x, y}, change_case, "Make a letter a capital"},
        {Verb::lower, "lower", {x, y}, change_case, "Make a letter small"},
        {Verb::undo, "undo", {scope}, nullptr, "Take back the room's last step, or yours",
         Reach::room},
        {Verb::redo, "redo", {scope}, nullptr, "Bring back the room's last undone step, or yours",
         Reach::room},
        {Verb::box, "box", {x1, y1, x2, y2, style}, box,
         "Draw a box: single, double, round, heavy or ascii"},
        {Verb::line, "line", {x1, y1, x2, y2, style, maybe(axis)}, connector, "Draw a connector"},
        {Verb::arrow, "arrow", {x1, y1, x2, y2, style, maybe(axis)}, connector, "Draw an arrow"},
        {Verb::stroke, "stroke", {x1, y1, x2, y2, glyph}, stroke, "Draw a line at any slope"},
        {Verb::outline, "outline", {x1, y1, x2, y2, glyph}, outline, "Draw a rectangle's edge"},
        {Verb::ellipse, "ellipse", {x1, y1, x2, y2, glyph, filled}, ellipse, "Draw an ellipse"},
        {Verb::pixel, "pixel", {x, y, erases}, pixel, "Paint half a cell; Y counts half rows"},
        {Verb::shade, "shade", {x, y, lighter}, shade, "Make a cell one shade darker or lighter"},
        {Verb::recolour, "recolour", {x1, y1, x2, y2}, recolour, "Give cells the pen's colours"},
        {Verb::erase, "erase", {x1, y1, x2, y2}, erase, "Make a rectangle blank"},
        {Verb::copy, "copy", {x1, y1, x2, y2, x, y, opacity}, copy, "Copy a block"},
        {Verb::move, "move", {x1, y1, x2, y2, x, y, opacity}, tools::move, "Move a block"},
        {Verb::paste, "paste", {x, y, opacity, maybe(words)}, paste, "Write a block"},
        {Verb::flip, "flip", {x1, y1, x2, y2, axis}, flip, "Mirror a block"},
        {Verb::shift, "shift", {x, y, columns}, shift, "Push the text up to the next wall along"},
        {Verb::resize, "resize", {width, height}, resize, "Change the canvas's size", Reach::room},
        {Verb::insert, "insert", {row_or_col, nth}, insert_or_delete, "Add a row or column"},
        {Verb::remove, "delete", {row_or_col, nth}, insert_or_delete, "Take out a row or column",
         Reach::room},
        {Verb::say, "say", {words}, nullptr, "Chat"},
        {Verb::mark, "mark", {name}, nullptr, "Name the present moment"},
        {Verb::restore, "restore", {when, maybe(x1), y1, x2, y2}, nullptr,
         "Bring back the canvas, or a part, as it was", Reach::room},
        {Verb::revert, "revert", {name, maybe(when)}, nullptr,
         "Take out one person's work, and keep the others'", Reach::room},
        {Verb::omok, "omok", {board_size, rule, seconds, timeout}, nullptr,
         "Make a new room a game room", Reach::room},
        {Verb::sit, "sit", {}, nullptr, "Take a free seat"},
        {Verb::stand, "stand", {}, nullptr, "Leave your seat, between games"},
        {Verb::play, "play", {x, y}, nullptr, "Place a stone"},
        {Verb::extend, "extend", {}, nullptr, "Add 10 seconds to your turn, once a game"},
        {Verb::resign, "resign", {}, nullptr, "Give up the game"},
        {Verb::restart, "restart", {}, nullptr, "Start the next game, ask to, or agree to"},
        {Verb::takeback, "takeback", {}, nullptr, "Ask to take a move back, or agree to"},
        {Verb::decline, "decline", {}, nullptr, "Say no to what was asked"},
        {Verb::clock, "clock", {}, nullptr, "The referee's entry for a time-out or a break"},
        {Verb::node, "node", {x, y, box_label, style}, node, "Draw a box that fits its label"},
        {Verb::label, "label", {one_box, words}, label, "Replace a box's label, and make room"},
        {Verb::nudge, "nudge", {boxes, dx, dy, flag<between>}, nudge,
         "Move boxes; their connectors follow"},
        {Verb::reshape, "reshape", {one_box, width, height, maybe(dx), dy}, reshape,
         "Resize a box"},
        {Verb::connect, "connect", {one_box, one_box, maybe(box_label), flag<dashed>, heads, style},
         tools::connect, "Route an arrow from one box to another"},
        {Verb::disconnect, "disconnect", {one_box, one_box, maybe(box_label), flag<one>},
         disconnect, "Remove the connectors between two boxes"},
        {Verb::remove_box, "remove", {boxes, flag<alone>}, remove_box,
         "Remove boxes and their connectors"},
        {Verb::branch, "branch", {one_box, way, maybe(box_label)}, branch,
         "Add a connected box next to one"},
        {Verb::stretch, "stretch", {x, y, dx, dy}, stretch,
         "Make a box or a table's cell larger, and make room"},
        {Verb::duplicate, "duplicate", {boxes, dx, dy}, duplicate, "Copy boxes"},
        {Verb::restyle, "restyle", {boxes, new_style}, tools::restyle, "Change the walls of boxes"},
        {Verb::align, "align", {boxes, edge}, tools::align,
         "Line boxes up: left, centre, right, top, middle or bottom"},
        {Verb::spread, "spread", {boxes, axis}, spread, "Space boxes evenly"},
        {Verb::enclose, "enclose", {boxes, maybe(box_label)}, enclose, "Put a frame around boxes"},
        {Verb::unlink, "unlink", {x, y}, tools::unlink, "Remove a connector"},
        {Verb::relink, "relink", {x, y, one_box}, relink,
         "Move a connector's nearer end to a box"},
        {Verb::bend, "bend", {x, y, dx, dy}, bend, "Move a part of a connector aside"},
        {Verb::caption, "caption", {x, y, words}, caption, "Replace a connector's label"},
        {Verb::rewire, "rewire", {x, y, flag<dashed>, heads, flag<reversed>}, rewire,
         "Change a connector's line and heads"},
        {Verb::tidy, "tidy", {any_way, maybe(boxes)}, tidy, "Lay a diagram out again"},
        {Verb::layer, "layer", {layer_action, name}, nullptr,
         "Add, use, name, hide, show, lock, raise, lower, merge or remove a layer"},
        {Verb::frame, "frame", {frame_action, maybe(columns)}, nullptr,
         "Add, copy, use, time, move or remove a frame"},
        {Verb::credit, "credit", {credit, words}, nullptr,
         "Set the title, author, group, date or comments"},
        {Verb::look, "look", {look, {Kind::name, "VALUE"}}, nullptr,
         "Set the font, palette, ice, spacing, aspect or theme"},
        {Verb::pour, "pour", {x, y, erases}, pour, "Flood half-block pixels; Y counts half rows"},
        {Verb::replace_colour, "replace", {{Kind::name, "COLOUR"}, maybe(x1), y1, x2, y2},
         replace_colour, "Change one colour to the pen's, everywhere or in a rectangle"},
    };
    // clang-format on
}

}  // namespace rows

}  // namespace

std::string CommandSpec::usage() const {
    std::string line(word);
    std::size_t open = 0;
    for (const Parameter& parameter : parameters) {
        const bool stands_alone =
            parameter.kind == Parameter::Kind::flag || parameter.kind == Parameter::Kind::label;
        line += fmt::format(" {}{}{}", parameter.optional ? "[" : "", parameter.name,
                            parameter.optional && stands_alone ? "]" : "");
        if (parameter.optional && !stands_alone) ++open;
    }
    line.append(open, ']');
    return line;
}

bool CommandSpec::takes(Parameter::Kind kind) const {
    return std::ranges::find(parameters, kind, &Parameter::kind) != parameters.end();
}

std::span<const CommandSpec> command_table() {
    static const std::vector<CommandSpec> table = rows::make_table();
    return table;
}

const CommandSpec* find_command(Verb verb) {
    const auto table = command_table();
    const std::size_t index = static_cast<std::size_t>(verb) - 1;
    return index < table.size() ? &table[index] : nullptr;
}

const CommandSpec* find_command(std::string_view word) {
    const auto table = command_table();
    const auto found = std::ranges::find(table, word, &CommandSpec::word);
    return found != table.end() ? &*found : nullptr;
}

bool reaches_whole_room(const Command& command) {
    if (command.verb == Verb::undo || command.verb == Verb::redo) {
        if (command.choice<UndoScope>(0) == UndoScope::mine) return false;
    }
    if (command.verb == Verb::layer) {
        const auto action = command.choice<LayerAction>(0);
        return action == LayerAction::remove || action == LayerAction::merge;
    }
    if (command.verb == Verb::frame) return command.choice<FrameAction>(0) == FrameAction::remove;
    const CommandSpec* spec = find_command(command.verb);
    return spec != nullptr && spec->reach == Reach::room;
}

}  // namespace hanji

#include "common/script/parser.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/ranges.h>

#include "common/drawing/table.hpp"
#include "common/script/directives.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

using Kind = Parameter::Kind;

bool is_chosen(const Scanner& line, const Parameter& flag) {
    return !line.at_end() && std::ranges::count(flag.choices, ascii_lower(line.peek())) > 0;
}

Result<BoxName> parse_box(Scanner& line) {
    if (line.at_end()) return fail("BOX is missing");
    if (ascii_lower(line.peek()) == "within") {
        line.word();
        HANJI_ASSIGN(const Point first, line.point("X1", "Y1"));
        HANJI_ASSIGN(const Point last, line.point("X2", "Y2"));
        return BoxName::within(Rect::spanning(first, last));
    }
    if (Scanner(line).number("X")) {
        HANJI_ASSIGN(const Point place, line.point());
        return BoxName{BoxName::By::cell, place};
    }
    HANJI_ASSIGN(std::string label, line.label("BOX"));
    return BoxName{.by = BoxName::By::label, .label = std::move(label)};
}

Result<> parse_boxes(Scanner& line, bool takes_more, Command& command) {
    for (;; line.word()) {
        HANJI_ASSIGN(command.boxes.emplace_back(), parse_box(line));
        if (!takes_more || ascii_lower(line.peek()) != "and") return {};
    }
}

Result<> parse_argument(Scanner& line, const Parameter& parameter, Command& command) {
    const auto add_number = [&](int number) { command.numbers.push_back(number); };
    const auto set_text = [&](std::string text) { command.text = std::move(text); };
    switch (parameter.kind) {
        case Kind::coordinate: return line.coordinate(parameter.name).map(add_number);
        case Kind::count: return line.number(parameter.name).map(add_number);
        case Kind::choice: return line.choice(parameter.name, parameter.choices).map(add_number);
        case Kind::flag:
            if (is_chosen(line, parameter))
                return line.choice(parameter.name, parameter.choices).map(add_number);
            add_number(0);
            return {};
        case Kind::box: return parse_boxes(line, false, command);
        case Kind::boxes: return parse_boxes(line, true, command);
        case Kind::label: return line.label(parameter.name).map(set_text);
        case Kind::glyph: return line.glyph(parameter.name).map(set_text);
        case Kind::words: return line.words(parameter.name).map(set_text);
        case Kind::name: return line.phrase(parameter.name).map(set_text);
        case Kind::when:
            return line.phrase(parameter.name).map([&](std::string when) {
                command.when = std::move(when);
            });
    }
    return {};
}

Result<> parse_arguments(Scanner& line, const CommandSpec& spec, Command& command) {
    for (const Parameter& parameter : spec.parameters) {
        if (parameter.optional && line.at_end()) break;
        const auto is_next = [&](const Parameter& other) {
            return other.kind == Kind::flag && is_chosen(line, other);
        };
        if (parameter.kind == Kind::label && parameter.optional &&
            std::ranges::any_of(spec.parameters, is_next))
            continue;
        HANJI_TRY(parse_argument(line, parameter, command));
    }
    return check_arguments(command);
}

/// Adds the usage to an error, and fails if the line goes on.
template <class Spec>
void finish_line(Scanner& line, const Spec& spec, Result<Statement>& parsed) {
    if (parsed && !line.at_end())
        parsed = fail("{} is one argument too many", quoted_excerpt(line.word()));
    if (!parsed) parsed.error().message += "; write " + spec.usage();
}

// The command is built inside the result, because moving it measurably slows long scripts.
Result<Statement> parse_command(Scanner& line, const CommandSpec& spec) {
    Result<Statement> parsed(tl::in_place, std::in_place_type<Command>);
    auto& command = std::get<Command>(*parsed);
    command.verb = spec.verb;
    if (auto read = parse_arguments(line, spec, command); !read)
        parsed = fail(std::move(read).error());
    finish_line(line, spec, parsed);
    return parsed;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at <= b.size(); ++at) {
            const std::size_t replaced = diagonal + (letter == b[at - 1] ? 0 : 1);
            diagonal = std::exchange(row[at], std::min({replaced, row[at] + 1, row[at - 1] + 1}));
        }
    }
    return row.back();
}

tl::unexpected<Error> unknown_word(std::string_view word) {
    constexpr std::size_t longest_word = 16;
    const std::string lower = ascii_lower(word.substr(0, longest_word));
    const auto distance = [&](const WordHelp& help) {
        return edit_distance(lower, ascii_lower(help.word));
    };
    const WordHelp& closest = *std::ranges::min_element(script_words(), {}, distance);
    const bool close_enough = distance(closest) <= std::min<std::size_t>(lower.size() / 3, 2);
    return fail("unknown command {}{}", quoted_excerpt(word),
                close_enough ? fmt::format("; did you mean {}?", closest.word) : "");
}

/// Reads the rest of `layer use` or `frame use`, which start like commands but are directives.
Result<Statement> parse_use(Scanner& line, bool is_layer) {
    directive::Use use;
    if (is_layer) {
        HANJI_ASSIGN(use.layer, line.phrase("NAME"));
    } else {
        HANJI_ASSIGN(use.frame, line.number("N"));
    }
    if (!line.at_end())
        return fail("too many arguments; write {}", is_layer ? "layer use NAME" : "frame use N");
    return use;
}

std::string as_phrase(const std::string& text) {
    return text.find_first_of(" \"") == std::string::npos ? printable(text) : in_quotes(text);
}

std::string format_box(const BoxName& box) {
    if (box.by == BoxName::By::label) return in_quotes(box.label.value_or(""));
    std::string place = fmt::format("{} {}", box.place.x + 1, box.place.y + 1);
    if (box.by != BoxName::By::area) return place;
    return fmt::format("within {} {} {}", place, box.last.x + 1, box.last.y + 1);
}

/// `used` and `boxes_used` count the numbers and boxes that earlier parameters have taken.
std::string format_argument(const Parameter& parameter, const Command& command, std::size_t& used,
                            std::size_t& boxes_used) {
    if (parameter.is_number() && used == command.numbers.size()) return {};
    switch (parameter.kind) {
        case Kind::coordinate: return std::to_string(command.numbers[used++] + 1);
        case Kind::count: return std::to_string(command.numbers[used++]);
        case Kind::box: return format_box(command.boxes[boxes_used++]);
        case Kind::boxes: {
            std::vector<std::string> names;
            std::ranges::transform(command.boxes, std::back_inserter(names), format_box);
            return fmt::to_string(fmt::join(names, " and "));
        }
        case Kind::flag:
        case Kind::choice: return std::string(parameter.choices[command.numbers[used++]]);
        case Kind::glyph:
            if (command.text != " " && command.text != "\"") return printable(command.text);
            return in_quotes(command.text);
        case Kind::label:
        case Kind::words:
            return parameter.optional && command.text.empty() ? "" : in_quotes(command.text);
        case Kind::name: return as_phrase(command.text);
        case Kind::when: return as_phrase(command.when);
    }
    return {};
}

}  // namespace

Result<Statement> parse_line(std::string_view text) {
    // Joining files leaves their byte order marks at the starts of lines.
    if (text.starts_with("\uFEFF")) text.remove_prefix(3);
    Scanner line(text);
    const std::string_view written = line.word();
    if (written.empty() || written.starts_with('#')) return directive::Nothing{};
    if (!is_utf8(text)) return fail("the line is not UTF-8; save the script as UTF-8 or UTF-16");

    const std::string word = written.size() == 1 ? std::string(written) : ascii_lower(written);
    if (const CommandSpec* spec = find_command(word)) {
        if (Scanner rest = line;
            (word == "layer" || word == "frame") && ascii_lower(rest.word()) == "use")
            return parse_use(rest, word == "layer");
        return parse_command(line, *spec);
    }
    const auto spec = std::ranges::find(directive_table(), word, &DirectiveSpec::word);
    if (spec == directive_table().end()) return unknown_word(written);
    Result<Statement> parsed = spec->read(line);
    finish_line(line, *spec, parsed);
    return parsed;
}

std::string format_command(const Command& command) {
    if (!check_arguments(command))
        return fmt::format("# command {}", static_cast<int>(command.verb));
    const CommandSpec& spec = *find_command(command.verb);
    std::string line(spec.word);
    std::size_t used = 0;
    std::size_t boxes_used = 0;
    for (const Parameter& parameter : spec.parameters) {
        const std::string argument = format_argument(parameter, command, used, boxes_used);
        if (!argument.empty()) line += ' ' + argument;
    }
    return line;
}

std::span<const WordHelp> script_words() {
    static const std::vector<WordHelp> words = [] {
        std::vector<WordHelp> all;
        const auto add = [&](const auto& spec) {
            all.push_back({spec.word, spec.usage(), spec.summary});
        };
        std::ranges::for_each(command_table(), add);
        std::ranges::for_each(directive_table(), add);
        return all;
    }();
    return words;
}

}  // namespace hanji

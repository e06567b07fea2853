// Checks a command's arguments against its row of the command table.

#include <algorithm>

#include "common/drawing/brushwork.hpp"
#include "common/drawing/table.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

Result<> check_chat(const std::string& text) {
    if (text.size() > max_chat_bytes)
        return fail("a chat line has at most {} bytes", max_chat_bytes);
    if (!is_printable(text)) return fail("a chat line cannot have control characters or line ends");
    if (trimmed(text).empty()) return fail("there is nothing to say");
    return {};
}

Result<> check_number(const Parameter& parameter, int number) {
    const bool fits = !parameter.choices.empty()
                          ? number >= 0 && number < std::ssize(parameter.choices)
                          : number >= -max_coordinate && number <= max_coordinate;
    if (!fits) return fail("{} cannot be {}", parameter.name, number);
    return {};
}

Result<> check_boxes(const CommandSpec& spec, const Command& command) {
    const auto least = std::ranges::count_if(spec.parameters, [](const Parameter& parameter) {
        return !parameter.optional &&
               (parameter.kind == Parameter::Kind::box || parameter.kind == Parameter::Kind::boxes);
    });
    if (std::ssize(command.boxes) < least) return fail("BOX is missing; write {}", spec.usage());
    if (std::ssize(command.boxes) > least && !spec.takes(Parameter::Kind::boxes))
        return fail("too many arguments; write {}", spec.usage());
    if (command.boxes.size() > max_named_boxes)
        return fail("a command names at most {} boxes", max_named_boxes);
    constexpr Parameter x{Parameter::Kind::coordinate, "X"};
    constexpr Parameter y{Parameter::Kind::coordinate, "Y"};
    for (const BoxName& box_name : command.boxes) {
        for (const Point place : {box_name.place, box_name.last}) {
            HANJI_TRY(check_number(x, place.x));
            HANJI_TRY(check_number(y, place.y));
        }
        if (box_name.by == BoxName::By::area && !spec.takes(Parameter::Kind::boxes))
            return fail("{} takes one box, not an area", spec.word);
        if (box_name.label &&
            (box_name.label->size() > max_text_bytes || !is_utf8(*box_name.label)))
            return fail("{} is no label", quoted_excerpt(*box_name.label));
    }
    return {};
}

}  // namespace

Result<> check_arguments(const Command& command) {
    const CommandSpec* spec = find_command(command.verb);
    if (spec == nullptr)
        return fail("there is no command number {}", static_cast<int>(command.verb));
    if (command.text.size() > max_text_bytes) {
        return fail("the text has {} bytes, and the limit is {}", command.text.size(),
                    max_text_bytes);
    }
    if (!is_utf8(command.text)) return fail("{} is not UTF-8", quoted_excerpt(command.text));

    if (command.block && command.verb != Verb::paste && command.verb != Verb::node)
        return fail("{} takes no block", spec->word);
    if (!command.boxes.empty() || is_diagram_command(command.verb))
        HANJI_TRY(check_boxes(*spec, command));
    if (command.brush != Brush{}) HANJI_TRY(check_brush(command));
    if (command.verb == Verb::say) HANJI_TRY(check_chat(command.text));

    if (command.verb == Verb::mark) HANJI_TRY(check_mark_name(command.text));
    if (command.verb == Verb::restore && command.when.empty())
        return fail("SEQ is missing; write {}", spec->usage());
    if (!command.when.empty() && (!spec->takes(Parameter::Kind::when) || !is_utf8(command.when))) {
        return fail("{} is no SEQ or mark for {}", quoted_excerpt(command.when), spec->word);
    }

    std::size_t used = 0;
    bool takes_text = false;
    for (const Parameter& parameter : spec->parameters) {
        takes_text = takes_text || parameter.is_text();
        if (!parameter.is_number()) continue;
        if (used == command.numbers.size()) {
            if (parameter.optional) break;
            return fail("{} is missing; write {}", parameter.name, spec->usage());
        }
        HANJI_TRY(check_number(parameter, command.numbers[used++]));
    }
    if (used < command.numbers.size() || (!takes_text && !command.text.empty())) {
        return fail("too many arguments; write {}", spec->usage());
    }
    return {};
}

}  // namespace hanji

#pragma once

#include "common/log/entry.hpp"

// A dot is an entry that writes one glyph, and that can be rebuilt from its verb, place and cell.
namespace hanji {

constexpr bool draws_its_text(Verb verb) {
    return verb == Verb::put || verb == Verb::text;
}

constexpr bool can_be_dot(Verb verb) {
    return draws_its_text(verb) || verb == Verb::inc || verb == Verb::dec || verb == Verb::upper ||
           verb == Verb::lower;
}

inline bool is_dot(const Entry& entry) {
    const auto& fills = entry.diff.fills;
    if (!can_be_dot(entry.command.verb) || fills.empty() || !entry.diff.stencils.empty() ||
        entry.rearrangement || entry.change || entry.command.brush != Brush{})
        return false;
    const Cell& cell = fills.front().cell;
    return fills.front().area == Rect::at(entry.command.point()) &&
           std::ssize(fills) == cell.glyph().width() &&
           (entry.command.verb != Verb::text || entry.command.text == cell.glyph().text());
}

inline void make_dot(Entry& entry, Verb verb, Point place, const Cell& cell) {
    entry.effect = Effect::write;
    entry.step_author.clear();
    entry.rules_state.reset();
    entry.rearrangement.reset();
    entry.change.reset();
    entry.passed_step = 0;
    entry.command = make_command(verb, {place});
    if (draws_its_text(verb)) {
        cell.glyph().append_to(entry.command.text);
        entry.command.pen = cell.style();
    }
    entry.diff.clear();
    entry.diff.put(place, cell);
}

}  // namespace hanji

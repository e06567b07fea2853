#include "client/report/entry_json.hpp"

#include <array>

#include <boost/json.hpp>

#include "client/replay/entry_text.hpp"
#include "common/script/parser.hpp"

namespace hanji {
namespace {

namespace json = boost::json;

constexpr std::size_t max_writes = 10'000;
constexpr std::array effect_names = {"write", "undo", "redo", "set_up", "note"};

json::object write_json(Rect area, const Cell& cell) {
    json::object write{{"x", area.left + 1},
                       {"y", area.top + 1},
                       {"width", area.width()},
                       {"height", area.height()},
                       {"glyph", cell.glyph().text()}};
    if (cell.glyph().is_wide()) write["half"] = cell.is_left_half() ? "left" : "right";
    if (cell.is_empty()) write["empty"] = true;
    if (!cell.style().foreground.is_default()) write["fg"] = cell.style().foreground.name();
    if (!cell.style().background.is_default()) write["bg"] = cell.style().background.name();
    if (cell.style().attributes != 0) write["attributes"] = cell.style().attributes;
    return write;
}

/// Null if there are too many.
json::value writes_json(const Diff& diff) {
    std::size_t count = diff.fills.size();
    for (const Stencil& stencil : diff.stencils) count += stencil.mask.count();
    if (count > max_writes) return nullptr;
    json::array writes;
    for (const Fill& fill : diff.fills) writes.push_back(write_json(fill.area, fill.cell));
    for (const Stencil& stencil : diff.stencils) {
        stencil.mask.for_each([&](Point place) {
            writes.push_back(
                write_json(Rect::at(tile_origin(stencil.tile) + place), stencil.cells.at(place)));
        });
    }
    return writes;
}

}  // namespace

std::string entry_json(const Entry& entry) {
    json::object line{{"seq", entry.seq},
                      {"time", iso_time(entry.time)},
                      {"author", entry.author},
                      {"command", format_command(entry.command)},
                      {"effect", effect_names.at(static_cast<std::size_t>(entry.effect))}};
    if (entry.step != 0) line["step"] = entry.step;
    if (entry.passed_step != 0) line["passed_step"] = entry.passed_step;
    if (!entry.step_author.empty()) line["step_author"] = entry.step_author;
    if (entry.effect == Effect::note && !entry.rules_state) line["text"] = entry.command.text;
    if (const std::string remark = remark_of_rules(entry); !remark.empty()) line["text"] = remark;
    if (entry.diff.blank) line["blank"] = entry.diff.blank->glyph().text();
    if (entry.diff.size)
        line["size"] = {{"width", entry.diff.size->width}, {"height", entry.diff.size->height}};
    line["writes"] = writes_json(entry.diff);
    if (entry.change && !entry.change->edits.empty()) {
        json::array planes;
        for (const PlaneEdit& edit : entry.change->edits) {
            planes.push_back(json::object{{"layer", edit.plane.layer},
                                          {"frame", edit.plane.frame},
                                          {"writes", writes_json(edit.diff)}});
        }
        line["planes"] = std::move(planes);
    }
    return json::serialize(line) + '\n';
}

}  // namespace hanji

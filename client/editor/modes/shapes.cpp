#include "client/editor/modes/shapes.hpp"

#include <algorithm>

#include "client/editor/context.hpp"
#include "common/canvas/find.hpp"
#include "common/diagram/labels.hpp"
#include "common/drawing/following.hpp"

namespace hanji::editor {
namespace {

using diagram::Connector;
using diagram::End;

/// A rectangle with more is only cells, since it is read again after every event.
constexpr std::int64_t most_cells_read = 250'000;

std::vector<Rect> whole_boxes_in(const diagram::Boxes& all, Rect area) {
    area = content_bounds(all.grid().canvas(), area);
    if (area.empty() || area.area() > most_cells_read || all.cut_by(area)) return {};
    return all.outermost_within(area);
}

}  // namespace

std::optional<Connector> live_connector_at(const diagram::Boxes& boxes, Point place) {
    if (!boxes.grid().is_line(place)) return std::nullopt;
    auto connector = connector_under(boxes, place);
    const auto is_loose = [](const End& end) { return end.kind == End::Kind::loose; };
    if (!connector || std::ranges::all_of(connector->ends, is_loose)) return std::nullopt;
    return connector;
}

std::optional<Rect> box_to_connect(const diagram::Boxes& boxes, Point place) {
    const auto box = boxes.at(place);
    return box && (diagram::is_on_wall(*box, place) || !boxes.is_frame(*box)) ? box : std::nullopt;
}

Rect Shapes::bounds() const {
    if (is_rectangle_) return content_bounds(context_.canvas(), context_.selection.area());
    Rect all;
    for (const Rect box : boxes_) all = all | box;
    return all;
}

bool Shapes::outlines(Point place) const {
    if (connector_) return std::ranges::count(connector_->cells, place) > 0;
    return !is_rectangle_ &&
           std::ranges::any_of(boxes_, [&](Rect box) { return diagram::is_on_wall(box, place); });
}

Command Shapes::on_boxes(Command command) const {
    if (is_rectangle_) return std::move(command).on(BoxName::within(bounds()));
    std::ranges::transform(boxes_, std::back_inserter(command.boxes), BoxName::of);
    return command;
}

void Shapes::clear() {
    boxes_.clear();
    connector_.reset();
    is_rectangle_ = is_grabbed_ = false;
    step_ = context_.new_step();
}

void Shapes::select(std::vector<Rect> boxes) {
    context_.deselect();
    boxes_ = std::move(boxes);
}

void Shapes::select(Connector connector, Point handle) {
    context_.deselect();
    connector_ = std::move(connector);
    handle_ = handle;
}

void Shapes::toggle(Rect box) {
    std::vector<Rect> boxes = boxes_;
    if (std::erase(boxes, box) == 0) boxes.push_back(box);
    select(std::move(boxes));
}

void Shapes::shift(Point by) {
    for (Rect& box : boxes_) box = box + by;
    if (is_rectangle_) context_.selection.select(context_.selection.area() + by);
    handle_ = handle_ + by;
}

void Shapes::follow(const Stage& stage) {
    for (Rect& box : boxes_) box = Rect::at(followed(box.origin(), stage), box.size());
    handle_ = followed(handle_, stage);
    if (!connector_) return;
    for (End& end : connector_->ends) end.place = followed(end.place, stage);
}

void Shapes::update_connector(const diagram::Boxes& all, const Connector& old) {
    auto found = connector_from(all, old.ends[0].place, back(old.ends[0].way));
    if (!found) found = connector_from(all, old.ends[1].place, back(old.ends[1].way));
    if (!found) found = live_connector_at(all, handle_);
    if (found) {
        // A crossing names no connector.
        handle_ = *std::ranges::min_element(found->cells, {}, [&](Point cell) {
            return std::pair(all.grid().arms(cell).count() > 2, diagram::distance(cell, handle_));
        });
    }
    connector_ = std::move(found);
}

void Shapes::update() {
    if (!context_.has_shapes() || (is_rectangle_ && !context_.selection)) return clear();
    const diagram::Boxes all = context_.boxes();
    if (context_.selection) {
        connector_.reset();
        boxes_ = whole_boxes_in(all, context_.selection.area());
        is_rectangle_ = has_boxes();
    } else if (connector_) {
        update_connector(all, *connector_);
    } else {
        for (Rect& box : boxes_) box = all.with_corner(box.origin()).value_or(Rect{});
        std::erase(boxes_, Rect{});
    }
}

}  // namespace hanji::editor

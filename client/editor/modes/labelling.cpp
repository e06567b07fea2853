#include "client/editor/modes/labelling.hpp"

#include <algorithm>

#include "client/editor/context.hpp"
#include "common/drawing/following.hpp"

namespace hanji::editor {

using diagram::Compartment;

std::optional<Labelling::Spot> Labelling::spot_at(Point place) const {
    if (!context_.has_shapes()) return std::nullopt;
    const diagram::Boxes boxes = context_.boxes();
    const auto box = boxes.at(place);
    if (!box) return std::nullopt;
    Spot spot{*box, boxes.is_frame(*box) ? Compartment{box->grown(-1, -1)}
                                         : compartment_at(boxes.grid(), *box, place)};
    return spot.compartment.area.contains(place) ? std::optional(std::move(spot)) : std::nullopt;
}

bool Labelling::should_centre(const Spot& spot) const {
    const Compartment& compartment = spot.compartment;
    const Point cursor = context_.cursor.place();
    const Rect line = compartment.line_at(cursor.y);
    if (!compartment.is_centred() || context_.boxes().is_frame(spot.box)) return false;
    // In a table, words that fill their cell are more likely meant to stand at its left.
    if (compartment.area != spot.box.grown(-1, -1) &&
        (compartment.lines.empty() || compartment.text_bounds().left <= compartment.area.left + 1))
        return false;
    if (line.empty()) return std::abs(cursor.x - compartment.centred_left(1)) <= 1;
    return cursor.x >= line.left && cursor.x <= line.right + 1;
}

void Labelling::look_around() {
    const Point cursor = context_.cursor.place();
    const bool was_in_box = spot_.has_value();
    spot_ = spot_at(cursor);
    // Words that fill their row leave the cursor on the wall.
    if (!spot_ && was_in_box) spot_ = spot_at(cursor - Point{1, 0});
    if (spot_ && !was_in_box) is_centred_ = should_centre(*spot_);
}

std::optional<Point> Labelling::anchor() const {
    return spot_ ? std::optional(spot_->box.origin()) : std::nullopt;
}

void Labelling::end_run() {
    spot_.reset();
}

Point Labelling::followed(Point place, const Stage& stage) const {
    const Point carried = hanji::followed(place, stage);
    if (carried != place || !spot_ || !spot_->box.contains(place)) return carried;
    return place + (hanji::followed(spot_->box.origin(), stage) - spot_->box.origin());
}

void Labelling::follow(const Stage& stage) {
    if (spot_) spot_->box = Rect::at(followed(spot_->box.origin(), stage), spot_->box.size());
}

Rect Labelling::span_of(const Spot& spot) const {
    const auto [x, y] = context_.cursor.place();
    const Rect line = spot.compartment.line_at(y);
    if (line.empty()) return {x, y, x, y + 1};
    return {std::min(line.left, x), y, std::max(line.right, x), y + 1};
}

bool Labelling::grow(const Spot& spot, Point by) {
    const Point place = spot.compartment.area.nearest(context_.cursor.place());
    const Command stretch = make_command(Verb::stretch, {place, by});
    if (!context_.try_out(stretch) || !context_.typing.send_in_word(stretch)) return false;
    spot_ = spot_at(place);
    return true;
}

void Labelling::move_words(Rect words, Point by) {
    if (words.empty() || by == Point{}) return;
    context_.typing.send_in_word(
        make_command(Verb::move, {words.origin(), words.last(), words.origin() + by}));
}

bool Labelling::make_room(int width, bool is_inserted) {
    look_around();
    if (!spot_) return true;
    const Spot old = *spot_;
    const Point cursor = context_.cursor.place();
    const Rect area = old.compartment.area;
    const Rect span = span_of(old);
    const int wanted =
        is_inserted ? span.width() + width : std::max(span.width(), cursor.x + width - span.left);
    if (wanted == span.width()) return true;

    const int padding = std::min(1, span.left - area.left);
    // A box that has no room for blanks beside a word is meant to be tight.
    const int margins = area.width() < 3 ? 0 : 2;
    const int missing =
        is_centred_ ? wanted + margins - area.width() : span.left + wanted + padding - area.right;
    if (missing > 0 && !grow(old, {missing, 0})) return false;
    const Compartment now = spot_.value_or(old).compartment;
    const int shift = is_centred_ ? now.centred_left(wanted) - span.left : 0;
    // Growing may have moved the line already.
    const Rect line = now.line_at(cursor.y);
    move_words(line, {old.compartment.line_at(cursor.y).left + shift - line.left, 0});
    context_.cursor.advance_to(cursor + Point{shift, 0});
    return true;
}

void Labelling::centre_line() {
    look_around();
    if (!spot_ || !is_centred_) return;
    const Compartment compartment = spot_->compartment;
    const Rect span = span_of(*spot_);
    const Point by{compartment.centred_left(std::max(span.width(), 1)) - span.left, 0};
    move_words(compartment.line_at(span.top), by);
    context_.cursor.advance_to(context_.cursor.place() + by);
}

bool Labelling::start_next_line() {
    look_around();
    if (!spot_) return false;
    const Spot spot = *spot_;
    const Compartment& compartment = spot.compartment;
    const Rect area = compartment.area;
    const Rect text = compartment.text_bounds();
    Point next{context_.cursor.margin(), context_.cursor.place().y + 1};
    const int spare_rows = area.height() - text.height() - 1;
    if (is_centred_ && next.y == text.bottom && spare_rows >= 0 &&
        area.top + spare_rows / 2 == text.top - 1) {
        move_words(text, {0, -1});
        --next.y;
    } else if (next.y == area.bottom && !grow(spot, {0, 1})) {
        return true;
    } else if (const Rect line = compartment.line_at(next.y); is_centred_ && !line.empty()) {
        context_.cursor.advance_to(line.origin());
        return true;
    }
    next.x =
        is_centred_ ? compartment.centred_left(1) : std::clamp(next.x, area.left, area.right - 1);
    context_.cursor.advance_to(next);
    return true;
}

bool Labelling::return_to_line_above() {
    look_around();
    if (!spot_) return false;
    const Compartment& compartment = spot_->compartment;
    const Point cursor = context_.cursor.place();
    if (cursor.x > compartment.area.left && (!is_centred_ || cursor.x > span_of(*spot_).left))
        return false;
    if (const Rect above = compartment.line_at(cursor.y - 1); !above.empty())
        context_.cursor.advance_to({above.right, above.top});
    return true;
}

void Labelling::go_to_label(Rect box) {
    const auto spot = spot_at(box.origin() + Point{1, 1});
    const Compartment first = spot ? spot->compartment : Compartment{box.grown(-1, -1)};
    if (first.lines.empty())
        return context_.move_to({first.centred_left(1), first.area.centre().y});
    context_.move_to({first.lines.back().right, first.lines.back().top});
    // So that it counts as inside, even if that is on the wall.
    spot_ = spot;
    is_centred_ = spot && should_centre(*spot);
}

bool Labelling::go_to_next_cell(int step) {
    look_around();
    if (!spot_ || spot_->compartment.area == spot_->box.grown(-1, -1)) return false;
    const auto cells = compartments_of(context_.boxes().grid(), spot_->box);
    const auto present =
        std::ranges::find(cells, spot_->compartment.area, &Compartment::area) - cells.begin();
    const Compartment& next = cells[(present + std::ssize(cells) + step) % std::ssize(cells)];
    context_.deselect();
    context_.move_to(next.lines.empty() ? next.area.nearest(next.area.origin() + Point{1, 0})
                                        : next.lines.front().origin());
    return true;
}

bool Labelling::has_room_up_to(Point place) const {
    return !spot_ || spot_->compartment.area.contains(place);
}

}  // namespace hanji::editor

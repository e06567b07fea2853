// Paints a sequence diagram. What comes later hides what is beneath it.

#include "common/graph/indices.hpp"
#include "common/graph/sequence_layout.hpp"

namespace hanji::graph {
namespace {

using diagram::Grid;
using diagram::Ink;
using diagram::Ways;
using Mark = SequenceLayout::Mark;
using Tip = Sequence::Tip;

class SequencePainter {
public:
    SequencePainter(const Sequence& sequence, const SequenceLayout& layout, bool in_ascii)
        : sequence_(sequence), layout_(layout), in_ascii_(in_ascii), canvas_(layout.size) {}

    Result<Canvas> run() && {
        for (const Mark& team : layout_.teams) {
            if (!team.area.empty()) paint_walls(canvas_, team.area, ink(Stroke::dashed));
        }
        for_each<Sequence::Fragment>([&](const auto&, const Mark& mark) { paint_fragment(mark); });
        for (const int index : indices_of(layout_.lifelines)) HANJI_TRY(paint_lifeline(index));
        for_each<Sequence::Message>(
            [&](const auto& message, const Mark& mark) { paint_arrow(message, mark.area); });
        for_each<Sequence::Note>([&](const auto&, const Mark& mark) {
            canvas_.fill(mark.area, Cell());
            paint_walls(canvas_, mark.area, ink(Stroke::solid));
        });
        for (const int index : indices_of(layout_.marks)) {
            const auto* message = std::get_if<Sequence::Message>(&sequence_.events[index]);
            const bool is_note = std::holds_alternative<Sequence::Note>(sequence_.events[index]);
            const Mark& mark = layout_.marks[index];
            HANJI_TRY(is_note
                          ? paint_words(canvas_, mark.area, mark.words)
                          : paint_over(mark, message != nullptr && message->from != message->to));
        }
        for (const Mark& team : layout_.teams) {
            if (!team.area.empty()) HANJI_TRY(paint_over(team, false));
        }
        return std::move(canvas_);
    }

private:
    Ink ink(Stroke stroke) const { return ink_of(stroke, in_ascii_); }
    Cell cell_of(char32_t glyph, char32_t ascii) const {
        return Cell(Glyph(in_ascii_ ? ascii : glyph));
    }

    template <class Event, class Visit>
    void for_each(Visit visit) const {
        for (const int index : indices_of(sequence_.events)) {
            if (const auto* event = std::get_if<Event>(&sequence_.events[index]))
                visit(*event, layout_.marks[index]);
        }
    }

    void join(Point place, Ways more, const Ink& with) {
        const Grid grid(canvas_);
        if (!grid.own_arms(place).empty())
            canvas_.put(place, with_arms(grid, place, grid.own_arms(place) | more, with));
    }

    void paint_fragment(const Mark& mark) {
        const Ink dashes = ink(Stroke::dashed);
        if (mark.area.height() > 1) return paint_walls(canvas_, mark.area, dashes);
        if (mark.area.empty()) return;
        canvas_.fill(mark.area.grown(-1, 0), dashes.cell(Way::right));
        join(mark.area.origin(), Way::right, dashes);
        join(mark.area.last(), Way::left, dashes);
    }

    Result<> paint_lifeline(int index) {
        const SequenceLayout::Lifeline& line = layout_.lifelines[index];
        const Ink plain = ink(Stroke::solid);
        canvas_.fill({line.column, line.head.bottom, line.column + 1, line.end},
                     plain.cell(Way::down));
        int depth = 0;
        int since = 0;
        const auto paint_active = [&](int until) {
            canvas_.fill({line.column, std::max(since, line.head.bottom), line.column + 1,
                          std::min(until, line.end)},
                         cell_of(U'┃', '#'));
        };
        for_each<Sequence::Activation>([&](const auto& activation, const Mark& mark) {
            if (activation.participant != index) return;
            if (activation.begins && depth++ == 0) since = mark.area.top;
            if (!activation.begins && depth > 0 && --depth == 0) paint_active(mark.area.bottom);
        });
        if (depth > 0) paint_active(line.end - 1);

        HANJI_TRY(paint_participant(index, line.head, Way::down));
        if (!line.is_cut_short)
            return paint_participant(index, line.head + Point{0, line.end - line.head.top},
                                     Way::up);
        canvas_.put({line.column, line.end}, cell_of(U'×', 'X'));
        return {};
    }

    Result<> paint_participant(int index, Rect box, Way to_line) {
        Ink walls = ink(Stroke::solid);
        if (sequence_.participants[index].is_actor && !in_ascii_) walls.style = LineStyle::round;
        canvas_.fill(box, Cell());
        paint_walls(canvas_, box, walls);
        const SequenceLayout::Lifeline& line = layout_.lifelines[index];
        join({line.column, to_line == Way::up ? box.top : box.bottom - 1}, to_line, walls);
        return paint_words(canvas_, box, line.label);
    }

    void paint_arrow(const Sequence::Message& message, Rect area) {
        const Ink line = ink(message.is_dashed ? Stroke::dashed : Stroke::solid);
        const Point top_right{area.right - 1, area.top};
        const Point bottom_left{area.left, area.bottom - 1};
        for (const int y : {area.top, area.bottom - 1})
            canvas_.fill({area.left + 1, y, area.right - 1, y + 1}, line.cell(Way::right));
        if (message.from == message.to) {
            canvas_.fill(Rect::spanning(top_right, area.last()), line.cell(Way::down));
            canvas_.put(top_right, line.cell(Ways(Way::left) | Way::down));
            canvas_.put(area.last(), line.cell(Ways(Way::left) | Way::up));
        }
        const bool goes_left = message.from > message.to;
        paint_tip(message.tips[0], goes_left ? top_right : area.origin(),
                  goes_left ? Way::left : Way::right, line);
        paint_tip(message.tips[1], message.from < message.to ? top_right : bottom_left,
                  message.from < message.to ? Way::left : Way::right, line);
    }

    void paint_tip(Tip tip, Point lifeline, Way out, const Ink& line) {
        if (tip == Tip::plain) return join(lifeline, out, line);
        const char32_t head = line.head_glyph(back(out));
        canvas_.put(lifeline + out, tip == Tip::cross ? cell_of(U'×', 'x')
                                    : tip == Tip::open
                                        ? cell_of(diagram::head_like(U'△', back(out)), head)
                                        : cell_of(head, head));
    }

    /// With a blank at each end of each row.
    Result<> paint_over(const Mark& mark, bool is_centred) {
        for (const int row : indices_of(mark.words.rows)) {
            const int indent =
                is_centred ? (mark.words.size.width - mark.words.widths[row]) / 2 : 0;
            HANJI_TRY(paint_row(canvas_, mark.words_area.origin() + Point{indent - 1, row},
                                fmt::format(" {} ", mark.words.rows[row])));
        }
        return {};
    }

    const Sequence& sequence_;
    const SequenceLayout& layout_;
    bool in_ascii_;
    Canvas canvas_;
};

}  // namespace

Result<Drawing> draw(const Sequence& sequence, const DrawSettings& settings) {
    if (sequence.participants.empty()) return fail("the sequence has no participants");
    const SequenceLayout layout = lay_out(sequence, settings.width);
    HANJI_TRY(at_place("its layout", canvas_size(layout.size.width, layout.size.height)));
    Drawing drawing;
    HANJI_ASSIGN(drawing.canvas, SequencePainter(sequence, layout, settings.in_ascii).run());
    HANJI_TRY(finish(drawing, sequence.title, settings));
    return drawing;
}

}  // namespace hanji::graph

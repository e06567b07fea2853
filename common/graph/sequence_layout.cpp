#include "common/graph/sequence_layout.hpp"

#include <algorithm>

#include "common/graph/indices.hpp"
#include "common/graph/solver.hpp"

namespace hanji::graph {
namespace {

using Place = Sequence::Note::Place;
using Part = Sequence::Fragment::Part;
using Mark = SequenceLayout::Mark;

/// The columns from a lifeline to the far side of a message to oneself.
constexpr int loop_width = 3;

class SequencePlanner {
public:
    SequencePlanner(const Sequence& sequence, int label_width)
        : sequence_(sequence), label_width_(label_width), count_(count_of(sequence.participants)) {}

    SequenceLayout run() && {
        layout_.marks.resize(sequence_.events.size());
        add_lifelines();
        for (const int index : indices_of(sequence_.events)) {
            std::visit([&](const auto& event) { measure(event, layout_.marks[index]); },
                       sequence_.events[index]);
        }
        created_.clear();
        const std::vector<int> columns = solver_.balanced();
        for (const int index : indices_of(layout_.lifelines)) {
            SequenceLayout::Lifeline& line = layout_.lifelines[index];
            line.column = columns[variable_of(index)];
            line.head = line.head + Point{line.column, 0};
        }
        for (index_ = 0; index_ < count_of(sequence_.events); ++index_) {
            std::visit([&](const auto& event) { place(event, layout_.marks[index_]); },
                       sequence_.events[index_]);
        }
        finish();
        return std::move(layout_);
    }

private:
    /// Participants -1 and `count_` are the margins.
    static int variable_of(int participant) { return participant + 1; }
    int column_of(int participant) const { return layout_.lifelines[participant].column; }

    void keep_apart(int left, int right, int gap) {
        solver_.require(variable_of(left), variable_of(right), gap);
    }

    int team_of(int participant) const {
        const bool exists = participant >= 0 && participant < count_;
        return exists ? sequence_.participants[participant].team : none;
    }

    void add_lifelines() {
        int height = 1;
        for (const Sequence::Participant& participant : sequence_.participants) {
            layout_.lifelines.push_back({.label = wrapped(participant.label, label_width_ / 2)});
            height = std::max(height, layout_.lifelines.back().label.size.height);
        }
        const int top = sequence_.teams.empty() ? 0 : 1;
        int reach = -2;
        for (int index = 0; index <= count_; ++index) {
            solver_.add_variable();
            Rect head;
            if (index < count_) {
                const int width = layout_.lifelines[index].label.size.width + 4;
                layout_.lifelines[index].head = head =
                    Rect::at({-width / 2, top}, {width, height + 2});
            }
            const int walls = team_of(index - 1) == team_of(index) ? 0 : 4;
            keep_apart(index - 1, index, reach + 2 + walls - head.left);
            reach = head.right;
        }
        solver_.prefer(variable_of(count_), Solver::origin, 0, 100);
        make_room_for_teams();
        row_ = top + height + 2;
        event_row_ = row_;
    }

    /// A title may reach beyond its team's last box, as far as the next participant's.
    void make_room_for_teams() {
        for (const std::string& title : sequence_.teams)
            layout_.teams.push_back({.words = wrapped_within(title, label_width_, 1)});
        for (int first = 0, next = 1; next < count_; ++next) {
            if (team_of(next) == team_of(first)) continue;
            if (team_of(first) != none) {
                keep_apart(first, next,
                           layout_.lifelines[first].head.left - layout_.lifelines[next].head.left +
                               title_room(layout_.teams[team_of(first)].words) + 3);
            }
            first = next;
        }
    }

    /// A label that passes lifelines may be wider.
    Words words_for(const std::string& label, int gaps) const {
        return wrapped(label, std::min(label_width_ * std::max(gaps, 1), 2 * label_width_));
    }

    void measure(const Sequence::Message& message, Mark& mark) {
        const auto [left, right] = std::minmax(message.from, message.to);
        mark.words = words_for(message.label, right - left);
        if (left == right)
            return keep_apart(left, left + 1, mark.words.size.width + loop_width + 4);
        int gap = mark.words.size.width + 3;
        for (const int created : std::exchange(created_, {})) {
            if (created == message.to) gap += layout_.lifelines[created].head.width() / 2 + 2;
        }
        keep_apart(left, right, gap);
    }

    void measure(const Sequence::Note& note, Mark& mark) {
        mark.words =
            words_for(note.label, note.last - note.first + (note.place == Place::over ? 1 : 0));
        const int width = mark.words.size.width + 4;
        if (note.place == Place::left) return keep_apart(note.first - 1, note.first, width + 3);
        if (note.place == Place::right) return keep_apart(note.last, note.last + 1, width + 3);
        const int overhang = note.first == note.last ? width / 2 : 3;
        keep_apart(note.first - 1, note.first, overhang + 2);
        keep_apart(note.last, note.last + 1, overhang + 2);
        keep_apart(note.first, note.last, width - 2 * overhang - 1);
    }

    static void measure(const Sequence::Fragment& /*fragment*/, Mark& /*mark*/) {}
    void measure(const Sequence::Lifetime& lifetime, Mark& /*mark*/) {
        if (lifetime.begins) created_.push_back(lifetime.participant);
    }
    static void measure(const Sequence::Activation& /*activation*/, Mark& /*mark*/) {}

    /// The open fragment has to hold it.
    void cover(Rect area) {
        all_ = all_ | area;
        if (!open_.empty()) open_.back().content = open_.back().content | area;
    }

    void place(const Sequence::Message& message, Mark& mark) {
        const Size size = mark.words.size;
        const int from = column_of(message.from);
        int to = column_of(message.to);
        if (from == to) {
            mark.area = Rect::at({from, row_}, {loop_width + 1, std::max(size.height, 2)});
            mark.words_area = Rect::at({mark.area.right + 1, row_}, size);
            row_ = mark.area.bottom;
        } else {
            row_ += std::max(size.height, 1);
            if (std::ranges::count(created_, message.to) > 0)
                to = place_created(message, from < to);
            mark.area = Rect::spanning({from, row_}, {to, row_});
            mark.words_area = Rect::at({left_of_words(message, mark), row_ - size.height}, size);
            ++row_;
        }
        event_row_ = mark.area.bottom - 1;
        if (std::ranges::count(created_, message.to) > 0)
            row_ = std::max(row_, layout_.lifelines[message.to].head.bottom);
        created_.clear();
        cover(mark.area | mark.words_area);
        if (!destroyed_.empty()) ++row_;
        for (const int participant : std::exchange(destroyed_, {})) {
            layout_.lifelines[participant].end = row_ - 1;
            layout_.lifelines[participant].is_cut_short = true;
        }
    }

    /// Puts the receiver's box at the message's end, and returns the column of its wall.
    int place_created(const Sequence::Message& message, bool goes_right) {
        Rect& head = layout_.lifelines[message.to].head;
        head = head + Point{0, row_ - 1 - head.top};
        cover(head);
        return goes_right ? head.left : head.right - 1;
    }

    /// Between two lifelines if it fits there, as near to the sender as can be.
    int left_of_words(const Sequence::Message& message, const Mark& mark) const {
        const int width = mark.words.size.width;
        const int step = message.from < message.to ? 1 : -1;
        for (int at = message.from; at != message.to; at += step) {
            const Rect gap = Rect::spanning({column_of(at), mark.area.top},
                                            {column_of(at + step), mark.area.top}) &
                             mark.area;
            if (gap.width() >= width + 4) return gap.left + (gap.width() - width) / 2;
        }
        return mark.area.left + (mark.area.width() - width) / 2;
    }

    void place(const Sequence::Note& note, Mark& mark) {
        const int span = column_of(note.last) - column_of(note.first) + 1;
        const int width = std::max(mark.words.size.width + 4, span > 1 ? span + 6 : 0);
        int left = column_of(note.first) - (width - span + 1) / 2;
        if (note.place == Place::left) left = column_of(note.first) - 1 - width;
        if (note.place == Place::right) left = column_of(note.last) + 2;
        mark.words_area = mark.area =
            Rect::at({left, row_}, {width, std::max(mark.words.size.height, 1) + 2});
        row_ = mark.area.bottom;
        event_row_ = row_ - 1;
        cover(mark.area | Rect::at({column_of(note.first), event_row_}));
    }

    void place(const Sequence::Activation& activation, Mark& mark) const {
        mark.area = Rect::at({column_of(activation.participant), event_row_});
    }

    void place(const Sequence::Lifetime& lifetime, Mark& /*mark*/) {
        (lifetime.begins ? created_ : destroyed_).push_back(lifetime.participant);
    }

    /// The columns between the lifelines that the messages of the next fragment join.
    int reach_of_fragment() const {
        Rect reach;
        for (int index = index_ + 1, depth = 1; depth > 0; ++index) {
            const Sequence::Event& event = sequence_.events[index];
            if (const auto* message = std::get_if<Sequence::Message>(&event))
                reach = reach |
                        Rect::spanning({column_of(message->from), 0}, {column_of(message->to), 0});
            if (const auto* fragment = std::get_if<Sequence::Fragment>(&event))
                depth += fragment->part == Part::opens    ? 1
                         : fragment->part == Part::closes ? -1
                                                          : 0;
        }
        return reach.width();
    }

    void place(const Sequence::Fragment& fragment, Mark& mark) {
        if (fragment.part == Part::opens)
            open_.push_back({std::max(reach_of_fragment() - 6, label_width_ + 8)});
        if (fragment.part != Part::closes) {
            mark.words = wrapped(fragment.title, open_.back().title_width);
            open_.back().parts.push_back(index_);
            mark.area = Rect::at({0, row_});
            row_ += std::max(mark.words.size.height, 1);
            return;
        }
        const Open closed = std::move(open_.back());
        open_.pop_back();
        Rect frame =
            (closed.content.empty() ? Rect::at({column_of(0), 0}) : closed.content).grown(2, 0);
        for (const int part : closed.parts) {
            frame.right =
                std::max(frame.right, frame.left + title_room(layout_.marks[part].words) + 5);
        }
        const auto is_near_lifeline = [&](int column) {
            return std::ranges::any_of(layout_.lifelines, [&](const auto& line) {
                return std::abs(line.column - column) <= 1;
            });
        };
        while (is_near_lifeline(frame.left)) --frame.left;
        while (is_near_lifeline(frame.right - 1)) ++frame.right;
        ++row_;
        for (const int part : closed.parts) {
            Mark& it = layout_.marks[part];
            const bool is_frame = part == closed.parts.front();
            it.area = {frame.left, it.area.top, frame.right, is_frame ? row_ : it.area.bottom};
            it.words_area = Rect::at({left_of_title(frame, it.words), it.area.top}, it.words.size);
        }
        cover(layout_.marks[closed.parts.front()].area);
    }

    /// After the first lifeline in the frame, so that it does not hide that one.
    int left_of_title(Rect frame, const Words& title) const {
        for (const SequenceLayout::Lifeline& line : layout_.lifelines) {
            if (line.column <= frame.left) continue;
            const bool fits_before = line.column - frame.left > title_room(title);
            const bool fits_after = frame.right - 1 - line.column > title_room(title);
            return (fits_after && !fits_before ? line.column : frame.left) + 3;
        }
        return frame.left + 3;
    }

    void finish() {
        ++row_;
        for (const int index : indices_of(layout_.lifelines)) {
            SequenceLayout::Lifeline& line = layout_.lifelines[index];
            if (!line.is_cut_short) line.end = row_;
            const Rect whole{line.head.left, 0, line.head.right, row_ + line.head.height()};
            all_ = all_ | whole;
            if (team_of(index) == none) continue;
            Rect& team = layout_.teams[team_of(index)].area;
            team = team | Rect{whole.left - 2, 0, whole.right + 2, whole.bottom + 1};
        }
        for (Mark& team : layout_.teams) {
            if (team.area.empty()) continue;
            team.area.right =
                std::max(team.area.right, team.area.left + title_room(team.words) + 2);
            team.words_area = Rect::at({team.area.left + 3, 0}, team.words.size);
            all_ = all_ | team.area;
        }
        shift({-all_.left, 0});
        layout_.size = all_.size();
    }

    void shift(Point by) {
        for (SequenceLayout::Lifeline& line : layout_.lifelines) {
            line.column += by.x;
            line.head = line.head + by;
        }
        for (std::vector<Mark>* marks : {&layout_.marks, &layout_.teams}) {
            for (Mark& mark : *marks) {
                mark.area = mark.area + by;
                mark.words_area = mark.words_area + by;
            }
        }
    }

    /// A fragment that is not closed yet.
    struct Open {
        int title_width = 0;
        /// The events that open and divide it.
        std::vector<int> parts;
        Rect content;
    };

    const Sequence& sequence_;
    int label_width_;
    int count_;
    Solver solver_;
    SequenceLayout layout_;

    int index_ = 0;
    /// The first free row, and the last one of the newest message or note.
    int row_ = 0;
    int event_row_ = 0;
    std::vector<Open> open_;
    /// The participants that the next message creates and destroys.
    std::vector<int> created_;
    std::vector<int> destroyed_;
    Rect all_;
};

}  // namespace

SequenceLayout lay_out(const Sequence& sequence, int width) {
    SequenceLayout best;
    for (const int label_width : {56, 44, 36, 30, 25, 21, 18, 15, 12, 8}) {
        SequenceLayout layout = SequencePlanner(sequence, label_width).run();
        if (layout.size.width <= width) return layout;
        if (best.size == Size{} || 10 * layout.size.width < 9 * best.size.width)
            best = std::move(layout);
    }
    return best;
}

}  // namespace hanji::graph

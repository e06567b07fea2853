#include "tests/support/naive_room.hpp"

#include <algorithm>
#include <ranges>

namespace hanji {

void NaiveRoom::Picture::add(const Write& write) {
    for (const auto& [place, value] : write.cells) cells[place] = value;
    size = write.size.value_or(size) | write.at_least;
    blank = write.blank.value_or(blank);
}

NaiveRoom::Picture NaiveRoom::Picture::cropped_with(const Write& write) const {
    const char new_blank = write.blank.value_or(blank);
    Picture result{.size = write.size.value_or(size), .blank = new_blank, .ground = new_blank};
    for_each_point(Rect::of(result.size), [&](Point place) {
        if (Rect::of(size).contains(place)) result.cells[place] = at(place);
        if (write.cells.contains(place)) result.cells[place] = write.cells.at(place);
    });
    return result;
}

Size NaiveRoom::Picture::work_kept_from(const Picture& before,
                                        const std::set<Point>& no_work) const {
    Size kept;
    for_each_point(Rect::of(before.size), [&](Point place) {
        const char cell = at(place);
        if (!Rect::of(size).contains(place) && cell == before.at(place) && cell != blank &&
            cell != before.blank && !no_work.contains(place))
            kept = kept | Size{place.x + 1, place.y + 1};
    });
    return kept;
}

NaiveRoom::Write NaiveRoom::Picture::changes_to(const Picture& wanted) const {
    Write write;
    if (size != wanted.size) write.size = wanted.size;
    if (blank != wanted.blank) write.blank = wanted.blank;
    const Picture resized = cropped_with(write);
    for_each_point(Rect::of(wanted.size), [&](Point place) {
        if (resized.at(place) != wanted.at(place)) write.cells[place] = wanted.at(place);
    });
    return write;
}

void NaiveRoom::show(const Write& write) {
    if (steps_[write.step].live || write.at_least != Size{}) now_.add(write);
}

std::string NaiveRoom::rows() const {
    std::string text;
    for_each_point(Rect::of(now_.size), [&](Point place) {
        if (place.x == 0 && place.y > 0) text += '|';
        text += now_.at(place);
    });
    return text;
}

std::optional<NaiveRoom::Write> NaiveRoom::resolve(const Picture& now, const Command& command) {
    const Rect canvas = Rect::of(now.size);
    Write write;
    const auto paint = [&](Rect area, char value) {
        for_each_point(area, [&](Point place) { write.cells[place] = value; });
    };
    if (command.verb == Verb::clear) {
        paint(canvas, now.blank);
    } else if (command.verb == Verb::new_canvas || command.verb == Verb::new_letter_canvas) {
        write.size = {command.numbers[0], command.numbers[1]};
        write.blank = command.verb == Verb::new_canvas ? ' ' : 'O';
        paint(canvas, *write.blank);
        paint(Rect::of(*write.size), *write.blank);
    } else if (command.verb == Verb::resize) {
        write.size = {command.numbers[0], command.numbers[1]};
        for_each_point(canvas | Rect::of(*write.size), [&](Point place) {
            const bool stays = Rect::of(*write.size).contains(place);
            if (canvas.contains(place) ? !stays : stays && now.at(place) != now.blank)
                write.cells[place] = now.blank;
        });
    } else if (command.verb == Verb::rect) {
        paint(command.area() & canvas, command.text[0]);
        if (write.cells.empty()) return std::nullopt;
    } else if (!canvas.contains(command.point())) {
        return std::nullopt;
    } else if (command.verb == Verb::put) {
        write.cells[command.point()] = command.text[0];
    } else if (command.verb == Verb::inc) {
        if (now.at(command.point()) == '~') return std::nullopt;
        write.cells[command.point()] = static_cast<char>(now.at(command.point()) + 1);
    } else if (const char target = now.at(command.point()); target != command.text[0]) {
        for (std::vector<Point> todo = {command.point()}; !todo.empty();) {
            const Point place = todo.back();
            todo.pop_back();
            if (!canvas.contains(place) || now.at(place) != target || write.cells.contains(place))
                continue;
            write.cells[place] = command.text[0];
            for (const Point way : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
                todo.push_back(place + way);
        }
    }
    return write;
}

NaiveRoom::Write NaiveRoom::replace_with(const Picture& wanted) const {
    Write write = now_.changes_to(wanted);
    // As for resize: cells that are cut off become blank, and so do hidden ones that would show.
    for_each_point(Rect::of(now_.size) | Rect::of(wanted.size), [&](Point place) {
        const bool stays = Rect::of(wanted.size).contains(place);
        if (Rect::of(now_.size).contains(place) ? !stays : stays && now_.at(place) != wanted.blank)
            write.cells.try_emplace(place, wanted.blank);
    });
    return write;
}

std::optional<NaiveRoom::Write> NaiveRoom::restore(const Command& command) const {
    const Picture& then = log_.at(std::stoul(command.when)).after;
    if (command.numbers.empty()) return replace_with(then);
    const Rect area = command.area() & Rect::of(now_.size);
    if (area.empty()) return std::nullopt;
    const Picture wanted = then.cropped_with({.size = now_.size});
    Write write;
    for_each_point(area, [&](Point place) {
        if (now_.at(place) != wanted.at(place)) write.cells[place] = wanted.at(place);
    });
    return write;
}

NaiveRoom::Picture NaiveRoom::replay_without(std::vector<Work> left_out, std::size_t last) const {
    std::map<std::size_t, bool> is_live;
    std::vector<const Write*> newest_first;
    Picture picture;
    for (std::size_t seq = last; seq > 0; --seq) {
        const auto& [author, command, write, after] = log_[seq];
        if (!write) picture = after;
        bool counts = write.has_value();
        for (const Work& work : left_out)
            counts = counts && !(work.author == author && work.after < seq && seq <= work.last);
        if (!counts) continue;
        // The newest undo or redo of a step decides, and without one it is live.
        const bool live =
            is_live.try_emplace(write->step, command.verb != Verb::undo).first->second;
        if (!live || command.verb == Verb::undo || command.verb == Verb::redo) continue;
        if (command.verb == Verb::revert) {
            left_out.push_back({command.text, std::stoul("0" + command.when), seq});
        } else {
            newest_first.push_back(&*write);
        }
    }
    for (const Write* write : std::views::reverse(newest_first)) picture.add(*write);
    return picture;
}

NaiveRoom::Write NaiveRoom::revert(const Command& command, std::size_t read_up_to) const {
    const Work work{command.text, std::stoul("0" + command.when), read_up_to};
    const Picture& then = log_.at(read_up_to).after;
    Picture with = replay_without({}, read_up_to);
    Picture without = replay_without({work}, read_up_to);
    if (without.size == with.size) without.size = then.size;
    with.size = then.size;
    without.size = without.size | without.work_kept_from(with);
    const Write removal = with.changes_to(without);
    return replace_with(then.cropped_with(removal).cropped_with(then.changes_to(now_)));
}

std::set<Point> NaiveRoom::hidden_before(std::size_t step, Size shown) const {
    std::set<Point> hidden;
    const auto resizing = std::ranges::find_if(
        writes_, [&](const Write& write) { return write.step == step && write.size; });
    if (resizing == writes_.end()) return hidden;
    for_each_point(Rect::of(shown), [&](Point place) {
        const auto is_on_it = [&](const Write& write) {
            return steps_[write.step].live && write.cells.contains(place);
        };
        if (!Rect::of(resizing->size_before).contains(place) &&
            std::none_of(resizing, writes_.end(), is_on_it))
            hidden.insert(place);
    });
    return hidden;
}

std::optional<std::size_t> NaiveRoom::switch_step(const std::string& author, bool mine,
                                                  bool to_live) {
    Step* chosen = nullptr;
    int newest_made = 0;
    for (std::size_t index = steps_.size() - std::min(window_, steps_.size());
         index < steps_.size(); ++index) {
        Step& step = steps_[index];
        if (mine && step.author != author) continue;
        newest_made = step.made;
        if (step.live != to_live && (chosen == nullptr || step.switched > chosen->switched))
            chosen = &step;
    }
    if (chosen == nullptr || (to_live && newest_made > chosen->switched)) return std::nullopt;
    *chosen = {chosen->author, to_live, false, chosen->made, clock_};
    const std::size_t step = chosen - steps_.data();
    const Picture before = std::exchange(now_, base_);
    for (Write& write : writes_) {
        if (write.step == step) write.at_least = {};
        show(write);
    }
    const auto no_work = to_live ? std::set<Point>() : hidden_before(step, before.size);
    show(writes_.emplace_back(
        Write{.step = step, .at_least = now_.work_kept_from(before, no_work)}));
    return step;
}

bool NaiveRoom::run(const std::string& author, int client, const Command& command,
                    std::size_t read_up_to) {
    ++clock_;
    if (command.verb == Verb::undo || command.verb == Verb::redo) {
        const auto step = switch_step(author, command.choice<UndoScope>(0) == UndoScope::mine,
                                      command.verb == Verb::redo);
        if (step) log_.push_back({author, command, Write{*step}, now_});
        return step.has_value();
    }
    std::optional<Write> write = command.verb == Verb::restore  ? restore(command)
                                 : command.verb == Verb::revert ? revert(command, read_up_to)
                                                                : resolve(now_, command);
    if (!write) return false;
    if (!std::exchange(touched_, true) && write->blank && write->size) {
        now_ = base_ = {.size = *write->size, .blank = *write->blank, .ground = *write->blank};
        log_.push_back({author, command, std::nullopt, now_});
        return true;
    }
    auto& [token, step] = last_step_of_client_[client];
    if (command.step_token == 0 || command.step_token != token || !steps_[step].open ||
        steps_.size() - step > window_) {
        step = steps_.size();
        steps_.push_back({.author = author, .made = clock_, .switched = clock_});
    }
    token = command.step_token;
    write->step = step;
    write->size_before = now_.size;
    show(writes_.emplace_back(*std::move(write)));
    log_.push_back({author, command, writes_.back(), now_});
    return true;
}

}  // namespace hanji

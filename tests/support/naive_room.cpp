#include "tests/support/naive_room.hpp"

#include <algorithm>

namespace hanji {

void NaiveRoom::show(const Write& write) {
    if (!steps_[write.step].live) return;
    for (const auto& [place, value] : write.cells) now_.cells[place] = value;
    now_.size = write.size.value_or(now_.size);
    now_.blank = write.blank.value_or(now_.blank);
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

bool NaiveRoom::switch_step(const std::string& author, bool mine, bool to_live) {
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
    if (chosen == nullptr || (to_live && newest_made > chosen->switched)) return false;
    *chosen = {chosen->author, to_live, false, chosen->made, clock_};
    now_ = base_;
    for (const Write& write : writes_) show(write);
    return true;
}

bool NaiveRoom::run(const std::string& author, int client, const Command& command) {
    ++clock_;
    if (command.verb == Verb::undo || command.verb == Verb::redo) {
        return switch_step(author, command.choice<UndoScope>(0) == UndoScope::mine,
                           command.verb == Verb::redo);
    }
    std::optional<Write> write = resolve(now_, command);
    if (!write) return false;
    if (!std::exchange(touched_, true) && write->blank && write->size) {
        now_ = base_ = {.size = *write->size, .blank = *write->blank, .ground = *write->blank};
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
    show(writes_.emplace_back(*std::move(write)));
    return true;
}

}  // namespace hanji

#include "server/history/steps.hpp"

#include <algorithm>

#include "common/text/names.hpp"

namespace hanji::server {

Steps::Step& Steps::add(Seq id, const std::string& author) {
    auto* const previous = steps_.empty() ? nullptr : steps_.back().author;
    Step& step = steps_.emplace_back();
    step.id = id;
    step.last_entry = id;
    step.author = previous;
    if (previous == nullptr || previous->second.name != author) {
        step.author = &*authors_.try_emplace(person_key(author)).first;
        step.author->second.name = author;
    }
    ++step.author->second.step_count;
    room_.undone.clear();
    step.author->second.stacks.undone.clear();
    set_live(step, true);
    return step;
}

void Steps::add_more(std::size_t count) {
    auto* const author = steps_.back().author;
    author->second.step_count += count;
    for (Seq id = steps_.back().id + 1; count > 0; --count, ++id) {
        Step& step = steps_.emplace_back();
        step.id = step.last_entry = id;
        step.author = author;
        room_.live.push_back(step);
        author->second.stacks.live.push_back(step);
    }
}

Steps::Step* Steps::find(Seq id) {
    const auto found = std::ranges::lower_bound(steps_, id, {}, &Step::id);
    return found != steps_.end() && found->id == id ? &*found : nullptr;
}

void Steps::drop_if_oldest(Seq id) {
    if (steps_.empty() || steps_.front().id != id) return;
    auto& [key, author] = *steps_.front().author;
    steps_.pop_front();
    if (--author.step_count == 0) authors_.erase(authors_.find(key));
}

Steps::Step* Steps::newest(UndoScope scope, const std::string& name, bool live) {
    const auto top = [live](auto& stacks) {
        auto& stack = live ? stacks.live : stacks.undone;
        return stack.empty() ? nullptr : &stack.back();
    };
    if (scope == UndoScope::room) return top(room_);
    const auto author = authors_.find(person_key(name));
    return author == authors_.end() ? nullptr : top(author->second.stacks);
}

Steps::Step* Steps::next_to_undo(UndoScope scope, const std::string& name) {
    return newest(scope, name, true);
}

Steps::Step* Steps::next_to_redo(UndoScope scope, const std::string& name) {
    return newest(scope, name, false);
}

void Steps::set_live(Step& step, bool live) {
    step.in_room.unlink();
    step.in_author.unlink();
    auto& own = step.author->second.stacks;
    (live ? room_.live : room_.undone).push_back(step);
    (live ? own.live : own.undone).push_back(step);
    step.open = step.open && live;
}

void Steps::pass_over(Step& step) {
    step.in_room.unlink();
    step.in_author.unlink();
    step.open = false;
}

const std::string& Steps::author_of(const Step& step) {
    return step.author->second.name;
}

}  // namespace hanji::server

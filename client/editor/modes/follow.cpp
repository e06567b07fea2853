#include "client/editor/modes/follow.hpp"

#include <algorithm>

#include "client/editor/context.hpp"

namespace hanji::editor {

const Person* Follow::find(std::uint64_t id) const {
    const auto& others = context_.room().others;
    const auto found = std::ranges::find(others, id, &Person::id);
    return found != others.end() && found->cursor ? &*found : nullptr;
}

bool Follow::is_on() const {
    return began_at_ == context_.cursor.move_count();
}

void Follow::jump_to(std::uint64_t person_id) {
    const Person* person = find(person_id);
    if (person == nullptr) return context_.notices.tell("There is no cursor to go to");
    const Point place = person->cursor.value_or(Point{});
    context_.studio.go_to({context_.studio.plane().layer, person->plane.frame});
    context_.cursor.viewport().centre_if_hidden(place);
    context_.move_to(place);
    visited_ = person_id;
    context_.notices.tell(fmt::format("At {}'s cursor", person->name));
}

void Follow::jump_to_next() {
    const auto& others = context_.room().others;
    const auto next = std::ranges::min_element(others, {}, [&](const Person& person) {
        return std::tuple(!person.cursor, person.id <= visited_, person.id);
    });
    jump_to(next == others.end() ? 0 : next->id);
}

void Follow::toggle() {
    if (is_on()) return began_at_.reset();
    if (find(visited_) == nullptr) jump_to_next();
    const Person* person = find(visited_);
    if (person == nullptr) return;
    began_at_ = context_.cursor.move_count();
    context_.notices.tell(fmt::format("Following {} until you move", person->name));
}

void Follow::update() {
    if (!is_on()) return;
    if (const Person* person = find(visited_)) {
        context_.studio.go_to({context_.studio.plane().layer, person->plane.frame});
        began_at_ = context_.cursor.move_count();
        return context_.cursor.viewport().centre_if_hidden(person->cursor.value_or(Point{}));
    }
    began_at_.reset();
    context_.notices.tell("The person you followed has left");
}

}  // namespace hanji::editor

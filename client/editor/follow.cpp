#include "client/editor/follow.hpp"

#include <algorithm>

namespace hanji::editor {
namespace {

const Person* find_person(const State& state, std::uint64_t id) {
    const auto found = std::ranges::find(state.room.others, id, &Person::id);
    return found != state.room.others.end() && found->cursor ? &*found : nullptr;
}

}  // namespace

void jump_to(State& state, std::uint64_t person_id) {
    const Person* person = find_person(state, person_id);
    if (person == nullptr) return state.tell("There is no cursor to go to");
    const Point place = person->cursor.value_or(Point{});
    state.viewport.centre_if_hidden(place);
    state.move_to(place);
    state.visited_person = person_id;
    state.tell(fmt::format("At {}'s cursor", person->name));
}

void jump_to_next_person(State& state) {
    const auto next = std::ranges::min_element(state.room.others, {}, [&](const Person& person) {
        return std::tuple(!person.cursor, person.id <= state.visited_person, person.id);
    });
    jump_to(state, next == state.room.others.end() ? 0 : next->id);
}

void follow_person(State& state) {
    if (std::exchange(state.following, false)) return;
    if (find_person(state, state.visited_person) == nullptr) jump_to_next_person(state);
    const Person* person = find_person(state, state.visited_person);
    state.following = person != nullptr;
    if (state.following) state.tell(fmt::format("Following {} until you move", person->name));
}

void keep_following(State& state) {
    if (!state.following) return;
    const Person* person = find_person(state, state.visited_person);
    state.following = person != nullptr;
    if (person == nullptr) return state.tell("The person you followed has left");
    state.viewport.centre_if_hidden(person->cursor.value_or(Point{}));
}

}  // namespace hanji::editor

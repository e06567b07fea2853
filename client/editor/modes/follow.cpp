#include "client/editor/modes/follow.hpp"

#include <algorithm>

namespace hanji::editor {
namespace {

const Person* find_person(const Context& context, std::uint64_t id) {
    const auto found = std::ranges::find(context.room.others, id, &Person::id);
    return found != context.room.others.end() && found->cursor ? &*found : nullptr;
}

}  // namespace

void jump_to(Context& context, std::uint64_t person_id) {
    const Person* person = find_person(context, person_id);
    if (person == nullptr) return context.notices.tell("There is no cursor to go to");
    const Point place = person->cursor.value_or(Point{});
    context.cursor.viewport().centre_if_hidden(place);
    context.move_to(place);
    context.visited_person = person_id;
    context.notices.tell(fmt::format("At {}'s cursor", person->name));
}

void jump_to_next_person(Context& context) {
    const auto next = std::ranges::min_element(context.room.others, {}, [&](const Person& person) {
        return std::tuple(!person.cursor, person.id <= context.visited_person, person.id);
    });
    jump_to(context, next == context.room.others.end() ? 0 : next->id);
}

void follow_person(Context& context) {
    if (context.is_following()) return context.following_since.reset();
    if (find_person(context, context.visited_person) == nullptr) jump_to_next_person(context);
    const Person* person = find_person(context, context.visited_person);
    context.following_since =
        person != nullptr ? std::optional(context.cursor.move_count()) : std::nullopt;
    if (context.is_following())
        context.notices.tell(fmt::format("Following {} until you move", person->name));
}

void keep_following(Context& context) {
    if (!context.is_following()) return;
    const Person* person = find_person(context, context.visited_person);
    context.following_since =
        person != nullptr ? std::optional(context.cursor.move_count()) : std::nullopt;
    if (person == nullptr) return context.notices.tell("The person you followed has left");
    context.cursor.viewport().centre_if_hidden(person->cursor.value_or(Point{}));
}

}  // namespace hanji::editor

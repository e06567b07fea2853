#pragma once

#include "client/editor/state.hpp"

// Going where other people are.
namespace hanji::editor {

void jump_to(State& state, std::uint64_t person_id);
void jump_to_next_person(State& state);
/// Follows whoever was jumped to last.
void follow_person(State& state);
/// Keeps the person being followed in view.
void keep_following(State& state);

}  // namespace hanji::editor

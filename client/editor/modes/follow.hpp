#pragma once

#include "client/editor/context.hpp"

// Going where other people are.
namespace hanji::editor {

void jump_to(Context& context, std::uint64_t person_id);
void jump_to_next_person(Context& context);
/// Follows whoever was jumped to last.
void follow_person(Context& context);
/// Keeps the person being followed in view.
void keep_following(Context& context);

}  // namespace hanji::editor

#pragma once

#include "client/editor/workspace.hpp"
#include "client/sync/room_view.hpp"

namespace hanji::editor {

class Context;

/// Whether the editor needs to hear of this entry, beyond its effect on the canvas.
bool is_noteworthy(const Entry& entry);

/// Tells the user of a refusal, a chat line, or what somebody has done to their work.
void take_in(const RoomEvent& event, Context& context, bool chat_is_shown);

void show_answer(const AnsweredQuery& answered, Context& context);

}  // namespace hanji::editor

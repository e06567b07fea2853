#pragma once

#include "client/editor/context.hpp"

namespace hanji::editor {

/// Tells the user of refusals, answers and what others have done to their work.
void take_in_room_events(Context& context);

/// Keeps the statistics up with the room, while a view shows it.
void follow_stats(Context& context);

}  // namespace hanji::editor

#pragma once

#include "client/ssh/program.hpp"

namespace hanji::ssh {

/// Asks for a name if the guest has none, and runs the editor. `launch` must have a terminal.
std::shared_ptr<Program> start_editor(Launch launch);

}  // namespace hanji::ssh

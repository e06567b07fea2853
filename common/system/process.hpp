#pragma once

namespace hanji {

/// Has this process killed when the thread that started it ends. It is async-signal-safe, so a
/// child may call it between fork() and exec().
void end_with_parent();

/// Closes every descriptor but stdin, stdout and stderr. It is async-signal-safe too.
void close_other_descriptors();

}  // namespace hanji

#pragma once

#include "client/view/app.hpp"
#include "common/system/wake_event.hpp"

namespace hanji {

/// Runs `app` in the terminal until it quits, the terminal goes or a signal ends it, and gives the
/// terminal back as it was. Signalling `wake` updates the app. Nothing else wakes an idle one.
Result<> run_in_terminal(App& app, const WakeEvent& wake);

}  // namespace hanji

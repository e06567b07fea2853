#pragma once

#include "server/history/writes.hpp"

namespace hanji::server {

/// The stages that take `logged` back, on a canvas that shows all of `writes`. The work that lies
/// on it comes along. It fails with the reason if that would cover, cut or tear later work.
///
/// Where nothing has changed since, the reversal is exact. Shapes whose surroundings have changed
/// are taken back by their inverse commands, which read and route the connectors afresh.
Result<std::vector<Stage>> reversal_of(const LoggedStage& logged, const Writes& writes,
                                       const Canvas& now);

}  // namespace hanji::server

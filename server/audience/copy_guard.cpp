#include "server/audience/copy_guard.hpp"

#include "proto/wire.pb.h"

namespace hanji::server {

bool CopyGuard::may_be_copying(const proto::Request& request) {
    if (request.has_checkpoint()) reading_on_from_ = 0;
    if (!is_suspect_ || !request.has_batches() || request.batches().has_touching()) return false;
    const Seq after = request.batches().after();
    const bool reads_on = reading_on_from_ && after >= *reading_on_from_;
    reading_on_from_ = reads_on ? std::optional(after + 1) : std::nullopt;
    return !reads_on;
}

}  // namespace hanji::server

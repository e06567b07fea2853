#include "client/report/progress.hpp"

#include <unistd.h>

namespace hanji {
namespace {

constexpr Duration report_interval{200};

}  // namespace

ProgressArchive::ProgressArchive(Archive& inner)
    : ForwardingArchive(inner),
      next_report_(::isatty(STDERR_FILENO) != 0 ? Clock::now() + report_interval
                                                : Clock::time_point::max()) {}

Result<std::vector<SealedBatch>> ProgressArchive::batches(Seq after,
                                                          std::optional<Point> touching) {
    if (Clock::now() >= next_report_) {
        const Seq last = std::max<Seq>(last_seq().value_or(after), 1);
        fmt::print(stderr, "\rreading entry {} of {} ({}%)\x1b[K", after, last, 100 * after / last);
        showing_ = true;
        next_report_ = Clock::now() + report_interval;
    }
    return ForwardingArchive::batches(after, touching);
}

void ProgressArchive::clear() {
    if (std::exchange(showing_, false)) std::ignore = std::fputs("\r\x1b[K", stderr);
}

}  // namespace hanji

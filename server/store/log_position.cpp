#include "server/store/log_position.hpp"

namespace hanji::server {

Result<Position> position_after(Archive& archive, Seq last) {
    if (last == 0) return Position{};
    HANJI_ASSIGN(const auto page, archive.batches(last - 1, {}));
    if (page.empty() || page.front().after.seq != last)
        return fail(ErrorKind::damaged, "entry {} is missing", last);
    return page.front().after;
}

}  // namespace hanji::server

#include "server/memory/memory_budget.hpp"

#include <array>

namespace hanji::server {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;

/// By use. A room takes up to a quarter more while it opens. The last few percent are for what
/// nobody asks for, such as connections.
constexpr std::array<std::size_t, 3> percent_of_limit = {70, 90, 95};

}  // namespace

Result<MemoryBudget::Reservation> MemoryBudget::reserve(std::size_t bytes, Use use) {
    const std::size_t allowed = limit_ / 100 * percent_of_limit.at(static_cast<std::size_t>(use));
    const std::size_t reserved = reserved_ += bytes;
    Reservation reservation(this, {bytes});
    const auto total = [&] { return system_.bytes_in_use() + reserved; };
    if (reserved <= allowed && total() > allowed && has_much_to_give_back()) give_back();
    if (const std::size_t needed = total(); needed > allowed) {
        return fail(ErrorKind::full,
                    "the server is short of memory: that would bring it to {} MiB or more, and its "
                    "--max-memory of {} MiB allows {} for it",
                    (needed + megabyte - 1) / megabyte, limit_ / megabyte, allowed / megabyte);
    }
    reserved_since_giving_back_ += bytes;
    return reservation;
}

bool MemoryBudget::has_much_to_give_back() const {
    return reserved_since_giving_back_ >= std::min(16 * megabyte, limit_ / 16);
}

void MemoryBudget::give_back() {
    reserved_since_giving_back_ = 0;
    system_.give_back();
}

}  // namespace hanji::server

#include "server/memory/memory_account.hpp"

namespace hanji::server {

Result<MemoryBudget::Reservation> MemoryAccount::ask() {
    const std::size_t bytes = unasked_;
    auto reservation = budget_->reserve(bytes, use_);
    if (!reservation &&
        watched_ + bytes + (bytes_held_ ? bytes_held_() : 0) <= budget_->small_bytes())
        reservation = budget_->reserve(bytes, MemoryBudget::Use::small_room);
    // After a refusal it asks again for the very next byte, but not for what was refused.
    unasked_ = reservation ? 0 : step;
    return reservation;
}

void MemoryAccount::will_allocate(std::size_t bytes) {
    watched_ += bytes;
    unasked_ += bytes;
    if (!is_time_to_ask()) return;
    // What was announced before has been allocated by now.
    allocating_.reset();
    auto reservation = ask();
    if (!reservation) {
        refusal_ = reservation.error();
        throw std::bad_alloc();
    }
    allocating_ = *std::move(reservation);
}

Result<> MemoryAccount::reserve_unasked() {
    HANJI_ASSIGN(MemoryBudget::Reservation reservation, ask());
    reservations_.push_back(std::move(reservation));
    return {};
}

std::vector<MemoryBudget::Reservation> MemoryAccount::take_reservations() {
    return std::exchange(reservations_, {});
}

Error MemoryAccount::take_refusal() {
    return std::exchange(refusal_, std::nullopt)
        .value_or(Error{"the server has run out of memory", ErrorKind::full});
}

}  // namespace hanji::server

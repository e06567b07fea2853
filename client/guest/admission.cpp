#include "client/guest/admission.hpp"

namespace hanji::guest {

Admission::Place Admission::arrive(const std::string& origin) {
    const std::scoped_lock lock(mutex_);
    if (arrivals_ >= std::max(max_guests_, max_arrivals_from_origin)) return nullptr;
    std::size_t& from_origin = arrivals_by_origin_[origin];
    if (from_origin >= max_arrivals_from_origin && !origin.empty()) return nullptr;
    ++arrivals_;
    ++from_origin;
    return {this, [origin](Admission* self) {
                const std::scoped_lock held(self->mutex_);
                --self->arrivals_;
                if (--self->arrivals_by_origin_[origin] == 0)
                    self->arrivals_by_origin_.erase(origin);
            }};
}

Result<Admission::Place> Admission::admit(const std::string& origin, Time now) {
    const std::scoped_lock lock(mutex_);
    forget_old_failures(now);
    if (const auto found = failures_.find(origin);
        found != failures_.end() && found->second >= max_failures)
        return fail(ErrorKind::unavailable,
                    "too many wrong invites have come from your address; wait a minute");
    if (guests_ >= max_guests_)
        return fail(ErrorKind::unavailable, "the gateway is full: it takes {} guests", max_guests_);
    ++guests_;
    return Place(this, [](Admission* self) { --self->guests_; });
}

void Admission::note_failure(const std::string& origin, Time now) {
    const std::scoped_lock lock(mutex_);
    forget_old_failures(now);
    ++failures_[origin];
}

void Admission::forget_old_failures(Time now) {
    if (now < failures_since_ + failure_window) return;
    failures_.clear();
    failures_since_ = now;
}

}  // namespace hanji::guest

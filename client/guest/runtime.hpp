#pragma once

#include <semaphore>
#include <stop_token>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "client/editor/way_in.hpp"
#include "client/guest/admission.hpp"
#include "client/guest/jobs.hpp"
#include "client/guest/settings.hpp"
#include "client/net/strand.hpp"
#include "common/base/while_alive.hpp"

namespace hanji::guest {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
using StopCallback = std::stop_callback<std::function<void()>>;

/// How long the other side of a connection has to take its last output and leave.
inline constexpr Duration time_to_leave = std::chrono::seconds(4);

/// Somebody who has come to the gateway.
struct Guest {
    /// The address that they come from.
    std::string origin;
    std::string room;
    std::string token;
    /// Whoever has it is the same person. It never reaches the server.
    std::string secret;
    /// Empty until they have given one.
    std::string name;
};

/// A function that any thread may call, to have `handler` run on the strand if `owner` is still
/// there.
template <class Owner, class Handler>
auto posting(const Strand& strand, std::weak_ptr<Owner> owner, Handler handler) {
    return [executor = strand.executor,
            guarded = while_alive(std::move(owner), std::move(handler))](auto... arguments) {
        asio::post(executor, std::bind_front(guarded, std::move(arguments)...));
    };
}

/// Runs `handler` after that time, unless the timer is cancelled or set again, or `owner` has gone.
template <class Owner, class Handler>
void run_after(asio::steady_timer& timer, Duration time, std::weak_ptr<Owner> owner,
               Handler handler) {
    timer.expires_after(time);
    timer.async_wait(
        while_alive(std::move(owner), [handler = std::move(handler)](ErrorCode cancelled) {
            if (!cancelled) handler();
        }));
}

/// What all guests of one gateway share.
struct Runtime {
    explicit Runtime(Settings chosen)
        : settings(std::move(chosen)), admission(settings.max_guests) {}

    /// Its handlers run on the thread that posts them, which is cheaper than waking another.
    asio::any_io_executor make_strand();

    bool is_private() const { return !settings.fingerprint.empty(); }
    /// The guest's room, with their own token.
    Result<Address> address_for(const Guest& guest) const;
    /// What proves the guest to the server.
    std::string identity_of(const Guest& guest) const;

    Result<Admission::Place> admit(const Guest& guest);
    /// The server has turned the guest away.
    void note_refusal(const Guest& guest, const Error& cause);
    void log(const Guest& guest, std::string_view what) const;

    Settings settings;
    std::function<std::vector<editor::WayIn>(const std::string& invite)> ways_in;
    Admission admission;

    std::stop_source stopping;
    /// What guests are told then. Browsers come back if it is `unavailable`.
    Error farewell;

    /// A picture can take much memory while it is made.
    std::counting_semaphore<> export_turns{2};
    asio::io_context network;
    /// Last, since they use the rest.
    Jobs jobs;
};

}  // namespace hanji::guest

#include "server/net/follower_host.hpp"

#include "common/net/connection_race.hpp"

namespace hanji::server {
namespace {

using asio::ip::tcp;

constexpr Duration first_pause{10};
constexpr Duration longest_pause{250};
/// An owner that has its lease keeps the room until it has been out of reach for this long.
constexpr int ticks_until_eviction = std::chrono::seconds(4) / OwnerLink::tick_time;
/// A node cannot tell whether the others still reach the database. Its clients sit a restart out,
/// and then try another node.
constexpr Duration longest_out_of_touch = std::chrono::seconds(8);
/// Closing waits this long for the commands of clients that have left.
constexpr int most_closing_ticks = std::chrono::seconds(2) / OwnerLink::tick_time;

}  // namespace

Result<std::shared_ptr<Host>> FollowerHost::open(Runtime& runtime, const DialSelf& dial_self,
                                                 const std::string& name, bool create,
                                                 Events events) {
    HANJI_ASSIGN(auto archive, runtime.service->follow(name, create));
    HANJI_ASSIGN(FollowedRoom room, FollowedRoom::load(*archive, &runtime.memory));
    runtime.log(Severity::info, "{}: followed from entry {}", name, room.head.seq);
    return std::make_shared<FollowerHost>(runtime, dial_self, name, std::move(archive),
                                          std::move(room), std::move(events));
}

FollowerHost::FollowerHost(Runtime& runtime, DialSelf dial_self, const std::string& name,
                           std::unique_ptr<Archive> archive, FollowedRoom room, Events events)
    : Host(runtime, name, std::move(events)),
      dial_self_(std::move(dial_self)),
      archive_(std::move(archive)),
      follower_(std::make_unique<Follower>(std::move(room), runtime.settings.room, random_id())),
      resolver_(runtime.network),
      retry_timer_(runtime.network),
      link_timer_(runtime.network) {}

template <class Action>
auto FollowerHost::for_this_link(Action action) {
    return on_strand(
        [this, attempt = attempt_, action = std::move(action)](auto&&... results) mutable {
            if (attempt == attempt_) action(std::forward<decltype(results)>(results)...);
        });
}

void FollowerHost::advance() {
    if (!archive_) return;
    if (attempt_ == 0) {
        find_owner();
        plan_link_tick();
    }
    if (const auto failure = follower_->failure(); failure && !is_broken()) {
        log(Severity::error, "cannot follow the room: {}", failure->message);
        break_down(*failure);
    }
    const bool is_done = is_closing() && (is_broken() || !follower_->has_departed() ||
                                          closing_ticks_ >= most_closing_ticks);
    if (!is_done) {
        follower_->work(runtime().now());
        run(follower_->take_jobs(), *archive_);
        if (auto job = follower_->take_catch_up())
            run(runtime().loaders, *std::move(job), *archive_);
    }
    // Commands leave before the watchers are served, which may take many turns.
    send();
    serve_woken();
    send();
    note_whether_linked(follower_->link().is_ready());

    if (is_done) {
        if (!has_jobs_running()) finish();
    } else if (follower_->has_work() || follower_->has_woken()) {
        advance_soon();
    }
}

void FollowerHost::finish() {
    end_attempt();
    retry_timer_.cancel();
    link_timer_.cancel();
    if (!is_linked_) --runtime().metrics.rooms_without_owner;
    finish_closing(std::move(archive_), [this] { follower_.reset(); });
}

void FollowerHost::note_whether_linked(bool is_linked) {
    if (std::exchange(is_linked_, is_linked) == is_linked) return;
    runtime().metrics.rooms_without_owner += is_linked ? -1 : 1;
    if (!is_linked) return;
    log(Severity::info, "its owner is {}", owner_name_);
    trouble_.clear();
}

void FollowerHost::find_owner() {
    ++attempt_;
    const std::uint64_t evicted = silent_ticks_ >= ticks_until_eviction ? silent_node_ : 0;
    if (evicted != 0) {
        log(Severity::warning, "taking the room from {}, which is out of reach; see --node-address",
            owner_name_);
        ++runtime().metrics.evictions;
        silent_ticks_ = 0;
    }
    owner_name_.clear();
    const auto find = [service = runtime().service, room = name(),
                       evicted]() -> Result<std::optional<Node>> {
        if (evicted != 0) HANJI_TRY(service->evict(room, evicted));
        return service->owner_of(room);
    };
    runtime().offload(runtime().writers, strand(), find,
                      for_this_link([this](const Result<std::optional<Node>>& owner) {
                          const std::uint64_t node = owner && *owner ? (*owner)->id : 0;
                          if (std::exchange(silent_node_, node) != node) silent_ticks_ = 0;
                          if (!owner) return lose(owner.error());
                          return *owner ? dial(**owner) : dial_self();
                      }));
}

void FollowerHost::dial_self() {
    owner_name_ = "this node";
    follower_->link().open(name(), runtime().node_secret);
    auto socket = dial_self_();
    if (!socket) return lose(socket.error());
    start(Socket(runtime().network, {AF_UNIX, 0}, socket->release()), /*fingerprint=*/"");
}

void FollowerHost::dial(const Node& owner) {
    const Endpoint& endpoint = owner.address.endpoint;
    owner_name_ = "the node at " + endpoint.text();
    follower_->link().open(name(), owner.address.secret);
    const auto connected =
        for_this_link([this, fingerprint = owner.address.fingerprint](Result<tcp::socket> socket) {
            return socket ? start(Socket(*std::move(socket)), fingerprint) : lose(socket.error());
        });
    resolver_.async_resolve(
        endpoint.host, std::to_string(endpoint.port), tcp::resolver::numeric_service,
        for_this_link([this, connected](ErrorCode error, const tcp::resolver::results_type& found) {
            if (error) return lose({error.message()});
            stop_dialling_ = connect_to_any(strand(), {found.begin(), found.end()}, connected);
        }));
}

void FollowerHost::start(Socket socket, const std::string& fingerprint) {
    channel_.emplace(std::move(socket));
    if (!fingerprint.empty()) std::ignore = channel_->encrypt(Tls::dial(fingerprint));
    receive();
}

void FollowerHost::receive() {
    OwnerLink& link = follower_->link();
    const auto received =
        channel_->read().and_then([&](auto bytes) { return link.receive(bytes); });
    if (link.is_answered()) silent_node_ = 0;
    if (!received) return lose(received.error());
    channel_->when_readable(for_this_link([this](ErrorCode) { receive(); }));
}

void FollowerHost::send() {
    if (!channel_ || channel_->is_blocked()) return;
    std::string bytes = follower_->link().take_output();
    if (bytes.empty()) return;
    const Packet packets = std::make_shared<const std::string>(std::move(bytes));
    runtime().metrics.count_sent({&packets, 1});
    // If it fails, the next read says why, and may first get the owner's last outcomes.
    if (channel_->write({&packets, 1})) wait_until_writable();
}

void FollowerHost::wait_until_writable() {
    if (!channel_->is_blocked()) return;
    channel_->when_writable(for_this_link([this](ErrorCode) {
        if (channel_->flush()) wait_until_writable();
    }));
}

void FollowerHost::end_attempt() {
    ++attempt_;
    resolver_.cancel();
    stop_dialling_();
    channel_.reset();
    linked_ticks_ = 0;
}

void FollowerHost::lose(const Error& cause) {
    end_attempt();
    follower_->link().close();
    const std::string trouble =
        owner_name_.empty() ? cause.message : fmt::format("{}: {}", owner_name_, cause.message);
    if (std::exchange(trouble_, trouble) != trouble && !is_closing())
        log(Severity::warning, "looking for an owner ({})", trouble);
    pause_ = std::clamp(2 * pause_, first_pause, longest_pause);
    retry_timer_.expires_after(pause_);
    retry_timer_.async_wait(for_this_link([this](ErrorCode) { find_owner(); }));
}

void FollowerHost::plan_link_tick() {
    link_timer_.expires_after(OwnerLink::tick_time);
    link_timer_.async_wait(on_strand([this](ErrorCode) {
        if (!archive_) return;
        silent_ticks_ = silent_node_ != 0 ? silent_ticks_ + 1 : 0;
        // Go back to short pauses only once a link has lasted: an owner that cannot commit accepts
        // links too, and soon drops them.
        if (is_linked_ && ++linked_ticks_ == 2) pause_ = {};
        if (is_closing()) ++closing_ticks_;
        if (const auto alive = follower_->link().tick(); !alive) lose(alive.error());
        if (!is_broken() && runtime().service->time_out_of_touch() > longest_out_of_touch) {
            log(Severity::error, "sending the clients away, since the database stays out of reach");
            break_down(database_unavailable());
        }
        plan_link_tick();
    }));
}

}  // namespace hanji::server

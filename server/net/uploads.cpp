#include "server/net/uploads.hpp"

#include "common/wire/pulse.hpp"
#include "server/audience/replies.hpp"
#include "server/net/lingering_close.hpp"
#include "server/sequencer/upload.hpp"

namespace hanji::server {

/// Reads one request at a time, and has another thread carry it out.
class Uploads::Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Runtime& runtime, Strand strand, Arrival arrival)
        : runtime_(runtime),
          strand_(std::move(strand)),
          name_(arrival.hello.room),
          channel_(std::move(arrival.channel)),
          timer_(strand_),
          upload_(std::make_shared<Upload>(*runtime.settings.catalog, name_,
                                           runtime.settings.room.sequencer.stored_bytes)) {
        input_.feed(arrival.unread);
    }

    void start() {
        send(upload_packet());
        plan_tick();
        advance();
    }

    bool has_ended() const { return !upload_; }

    void end(const Error& cause) {
        if (has_ended()) return;
        timer_.cancel();
        if (!is_published_)
            runtime_.log(Severity::warning, "{}: an upload has failed: {}", name_, cause.message);
        close_after_sending(runtime_, std::move(channel_), {failure_packet(cause)});
        // Removing what it has stored may wait for a disk.
        runtime_.offload(
            runtime_.writers, strand_,
            [upload = std::move(upload_)]() mutable {
                upload.reset();
                return true;
            },
            [](bool) {});
    }

private:
    /// What it sends is small, so only a client that does not read can block it.
    void send(const Packet& packet) {
        if (!channel_.write({&packet, 1}) || channel_.is_blocked())
            end({"the client does not read"});
    }

    void advance() {
        if (has_ended()) return;
        // One entry may rewrite a whole canvas, and the sender is the operator.
        const auto packet = input_.next(max_server_packet_bytes);
        if (!packet) return end(packet.error());
        if (*packet) return carry_out(std::string(**packet));
        channel_.when_readable(
            asio::bind_executor(strand_, [self = shared_from_this()](ErrorCode) { self->read(); }));
    }

    void read() {
        if (has_ended()) return;
        const auto bytes = channel_.read();
        if (!bytes) return end(bytes.error());
        pulse_.heard();
        input_.feed(*bytes);
        advance();
    }

    void carry_out(std::string packet) {
        is_busy_ = true;
        auto task = [upload = upload_, &memory = runtime_.memory, packet = std::move(packet)] {
            return MemoryAccount(&memory, MemoryBudget::Use::editing).watch([&] {
                return upload->take(packet);
            });
        };
        runtime_.offload(
            runtime_.pool_for(Job::Kind::long_reading), strand_, std::move(task),
            [self = shared_from_this()](const Result<std::optional<std::uint64_t>>& request) {
                self->reply(request);
            });
    }

    void reply(const Result<std::optional<std::uint64_t>>& request) {
        is_busy_ = false;
        if (has_ended()) return;
        // Coming back would not help, since an upload does not outlast its connection.
        if (!request) return end({request.error().message});
        if (upload_->is_published() && !std::exchange(is_published_, true))
            runtime_.log(Severity::info, "{}: uploaded from {}", name_, channel_.origin());
        if (*request) send(text_reply(**request, ""));
        advance();
    }

    void plan_tick() {
        if (has_ended()) return;
        timer_.expires_after(Pulse::tick_time);
        timer_.async_wait([self = shared_from_this()](ErrorCode) { self->tick(); });
    }

    void tick() {
        if (has_ended()) return;
        pulse_.tick();
        if (is_busy_) pulse_.heard();
        if (pulse_.silent_ticks() >= Pulse::ticks_until_dead)
            return end({"the client has gone silent"});
        send(heartbeat_packet());
        plan_tick();
    }

    Runtime& runtime_;
    Strand strand_;
    std::string name_;
    Channel channel_;
    asio::steady_timer timer_;
    Pulse pulse_;
    PacketReader input_;
    /// Null once the connection has ended.
    std::shared_ptr<Upload> upload_;
    bool is_busy_ = false;
    bool is_published_ = false;
};

void Uploads::start(Arrival arrival) {
    std::erase_if(connections_, [](const auto& each) { return each.expired(); });
    const auto refuse = [&](const Error& cause) {
        turn_away(runtime_, std::move(arrival.channel), cause);
    };
    if (closed_) return refuse(runtime_.settings.farewell);
    if (!arrival.hello.grant.is_operator)
        return refuse({"only the operator's invite makes rooms", ErrorKind::forbidden});
    if (connections_.size() >= max_count)
        return refuse({fmt::format("{} uploads are under way; try again later", max_count),
                       ErrorKind::unavailable});
    const auto connection = std::make_shared<Connection>(runtime_, strand_, std::move(arrival));
    connections_.push_back(connection);
    connection->start();
}

void Uploads::close() {
    closed_ = true;
    for (const auto& each : connections_) {
        if (const auto connection = each.lock()) connection->end({"the server is stopping"});
    }
}

}  // namespace hanji::server

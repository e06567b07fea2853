#include "server/net/handshakes.hpp"

#include "common/secure/secrets.hpp"
#include "server/audience/replies.hpp"
#include "server/net/lingering_close.hpp"

namespace hanji::server {

void Handshakes::start(Socket socket, bool trusted) {
    if (closed_) return;
    // At the limit, drop the oldest handshake, so that silent connections cannot keep clients out.
    if (under_way_.size() >= std::max<std::size_t>(runtime_.settings.max_connections, 16)) {
        dismiss(under_way_.begin()->first,
                {"too many connections are waiting to say Hello", ErrorKind::unavailable});
    }
    const std::uint64_t id = ++last_id_;
    Handshake& handshake =
        under_way_
            .emplace(id, Handshake{Channel(std::move(socket)), asio::steady_timer(strand_),
                                   !trusted && runtime_.settings.privacy})
            .first->second;
    handshake.timer.expires_after(runtime_.settings.handshake_time);
    handshake.timer.async_wait(
        [this, id](ErrorCode) { dismiss(id, {"no Hello came in time", ErrorKind::unavailable}); });
    read_hello(id);
}

void Handshakes::dismiss(std::uint64_t id, const Error& cause) {
    if (auto handshake = under_way_.extract(id))
        turn_away(runtime_, std::move(handshake.mapped().channel), cause);
}

Result<std::optional<Hello>> Handshakes::take_hello(Handshake& handshake,
                                                    std::string_view bytes) const {
    const auto& privacy = runtime_.settings.privacy;
    if (privacy && handshake.needs_invite && !handshake.channel.is_encrypted() && !bytes.empty()) {
        if (bytes.front() != Tls::handshake_byte)
            return fail(ErrorKind::forbidden, "this server is private; join it with an invite");
        HANJI_ASSIGN(bytes, handshake.channel.encrypt(Tls::serve(privacy->certificate), bytes));
    }
    handshake.input.feed(bytes);
    HANJI_ASSIGN(const auto packet, at_place("this is a Hanji server, and got no Hello",
                                             handshake.input.next(max_hello_bytes)));
    if (!packet) return std::nullopt;
    HANJI_ASSIGN(Hello hello, Hello::parse(*packet));
    if (hello.node_secret.empty() && hello.name.size() > runtime_.settings.max_name_bytes) {
        return fail("a name has at most {} bytes on this server", runtime_.settings.max_name_bytes);
    }
    return hello;
}

void Handshakes::read_hello(std::uint64_t id) {
    const auto found = under_way_.find(id);
    if (found == under_way_.end()) return;
    Handshake& handshake = found->second;
    const auto bytes = handshake.channel.read();
    if (!bytes) {
        under_way_.erase(found);
        return;
    }
    auto hello = take_hello(handshake, *bytes);
    if (!hello) return dismiss(id, hello.error());
    if (!*hello)
        return handshake.channel.when_readable(
            asio::bind_executor(strand_, [this, id](ErrorCode) { read_hello(id); }));

    Arrival arrival{std::move(handshake.channel), **std::move(hello),
                    std::string(handshake.input.unread())};
    const bool needs_invite = handshake.needs_invite;
    under_way_.erase(found);
    if (!arrival.hello.node_secret.empty()) return check_node(std::move(arrival));
    if (needs_invite) return check_invite(std::move(arrival));
    admitted_(std::move(arrival));
}

void Handshakes::check_invite(Arrival arrival) {
    auto admit = [access = runtime_.settings.privacy.value().access, hello = arrival.hello] {
        return access->admit(hello);
    };
    arrival.hello.token = arrival.hello.identity = {};
    runtime_.offload(runtime_.admissions, strand_, std::move(admit),
                     [this, arrival = std::move(arrival)](const Result<Grant>& grant) mutable {
                         if (!grant)
                             return turn_away(runtime_, std::move(arrival.channel), grant.error());
                         arrival.hello.grant = *grant;
                         admitted_(std::move(arrival));
                     });
}

void Handshakes::check_node(Arrival arrival) {
    const std::string secret = std::exchange(arrival.hello.node_secret, {});
    if (!runtime_.service || !secrets_equal(secret, runtime_.node_secret)) {
        return turn_away(runtime_, std::move(arrival.channel),
                         {"that is not this node's secret", ErrorKind::forbidden});
    }
    arrival.hello.is_node = true;
    // A room may be slow to load, or busy. This tells the follower that its owner is there.
    const Packet answer = heartbeat_packet();
    if (arrival.channel.write({&answer, 1})) admitted_(std::move(arrival));
}

void Handshakes::close() {
    closed_ = true;
    under_way_.clear();
}

}  // namespace hanji::server

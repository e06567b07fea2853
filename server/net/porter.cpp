#include "server/net/porter.hpp"

#include "server/net/farewell.hpp"

namespace hanji::server {

void Porter::greet(Socket socket, bool trusted) {
    if (closed_) return;
    // Connections that say nothing must not be able to keep out one that will.
    if (newcomers_.size() >= std::max<std::size_t>(runtime_.settings.max_connections, 16)) {
        dismiss(newcomers_.begin()->first, "too many connections are waiting to say Hello", true);
    }
    const std::uint64_t id = ++last_newcomer_;
    Newcomer& newcomer =
        newcomers_
            .emplace(id, Newcomer{Channel(std::move(socket)), asio::steady_timer(strand_),
                                  !trusted && runtime_.settings.privacy})
            .first->second;
    newcomer.timer.expires_after(runtime_.settings.handshake_time);
    newcomer.timer.async_wait(
        [this, id](ErrorCode) { dismiss(id, "no Hello came in time", true); });
    read_hello(id);
}

void Porter::dismiss(std::uint64_t id, const std::string& reason, bool temporary) {
    if (auto newcomer = newcomers_.extract(id))
        turn_away(runtime_, std::move(newcomer.mapped().channel), reason, temporary);
}

Result<std::optional<Greeting>> Porter::take_hello(Newcomer& newcomer,
                                                   std::string_view bytes) const {
    const auto& privacy = runtime_.settings.privacy;
    if (privacy && newcomer.needs_invite && !newcomer.channel.is_encrypted() && !bytes.empty()) {
        if (bytes.front() != Tls::handshake_byte)
            return fail("this server is private; join it with an invite");
        HANJI_ASSIGN(bytes, newcomer.channel.encrypt(Tls::serve(privacy->certificate), bytes));
    }
    newcomer.input.feed(bytes);
    HANJI_ASSIGN(const auto packet, at_place("this is a Hanji server, and got no Hello",
                                             newcomer.input.next(max_hello_bytes)));
    if (!packet) return std::nullopt;
    HANJI_ASSIGN(Greeting greeting, Greeting::parse(*packet));
    if (greeting.name.size() > runtime_.settings.max_name_bytes) {
        return fail("a name has at most {} bytes on this server", runtime_.settings.max_name_bytes);
    }
    return greeting;
}

void Porter::read_hello(std::uint64_t id) {
    const auto found = newcomers_.find(id);
    if (found == newcomers_.end()) return;
    Newcomer& newcomer = found->second;
    const auto bytes = newcomer.channel.read();
    if (!bytes) {
        newcomers_.erase(found);
        return;
    }
    auto greeting = take_hello(newcomer, *bytes);
    if (!greeting) return dismiss(id, greeting.error().message, false);
    if (!*greeting)
        return newcomer.channel.when_readable(
            asio::bind_executor(strand_, [this, id](ErrorCode) { read_hello(id); }));

    Arrival arrival{std::move(newcomer.channel), **std::move(greeting),
                    std::string(newcomer.input.unread())};
    const bool needs_invite = newcomer.needs_invite;
    newcomers_.erase(found);
    if (needs_invite) return check_invite(std::move(arrival));
    admitted_(std::move(arrival));
}

void Porter::check_invite(Arrival arrival) {
    auto admit = [keyring = runtime_.settings.privacy.value().keyring,
                  greeting = arrival.greeting] { return keyring->admit(greeting); };
    arrival.greeting.token = arrival.greeting.identity = {};
    runtime_.offload(runtime_.writers, strand_, std::move(admit),
                     [this, arrival = std::move(arrival)](const Result<Grant>& grant) mutable {
                         if (!grant)
                             return turn_away(runtime_, std::move(arrival.channel),
                                              grant.error().message, false);
                         arrival.greeting.grant = *grant;
                         admitted_(std::move(arrival));
                     });
}

void Porter::close() {
    closed_ = true;
    newcomers_.clear();
}

}  // namespace hanji::server

#include "client/net/client.hpp"

#include <condition_variable>
#include <mutex>

#include "client/net/credentials.hpp"
#include "client/net/dialer.hpp"
#include "client/net/remote_archive.hpp"
#include "client/net/unsent_file.hpp"
#include "client/sync/session.hpp"
#include "common/log/batch_writer.hpp"
#include "common/log/log_reader.hpp"
#include "common/system/environment.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/error_codec.hpp"
#include "proto/wire.pb.h"

namespace hanji {

/// A Session behind a mutex, between the dialer's thread and the callers'.
class Client::Core : public Dialer::Handler {
public:
    using Clock = std::chrono::steady_clock;
    using Lock = std::unique_lock<std::mutex>;

    Core(Dialer::Target target, HelloFields fields, ClientOptions options)
        : options_(std::move(options)),
          session_(options_.resumes ? Session(*options_.resumes, std::move(fields), options_)
                                    : Session(random_id(), std::move(fields), options_)),
          dialer_(std::move(target), *this, options_.strand) {}

    static Result<Client> start(Dialer::Target target, HelloFields fields, ClientOptions options) {
        HANJI_TRY(check_person_name(options.name));
        if (options.strand != nullptr) fields.has_heartbeat = false;
        return Client(
            std::make_unique<Core>(std::move(target), std::move(fields), std::move(options)));
    }

    static Result<Client> joined(Result<Client> client) {
        if (client) HANJI_TRY(client->wait_until_joined());
        return client;
    }

    /// Runs `action` on the session.
    template <class Action>
    auto with(Action action) {
        const Lock lock(mutex_);
        return action(session_);
    }

    /// Runs `ready` after each change to the session, until it returns true or `limit` passes.
    template <class Ready>
    Result<> wait_until(Ready ready, Clock::time_point limit = Clock::time_point::max()) {
        Lock lock(mutex_);
        if (give_up_at_ != Clock::time_point::max() && Clock::now() >= give_up_at_)
            return fail("the client has given up");
        while (!ready(session_)) {
            if (ended_) return fail(session_.trouble());
            const auto now = Clock::now();
            const bool online = session_.connection() == Connection::online;
            // A large room may take a while to load.
            const bool first = !session_.has_been_online();
            const Duration offline_limit =
                first ? std::max<Duration>(options_.offline_limit, std::chrono::minutes(1))
                      : options_.offline_limit;
            const auto fail_at =
                online ? give_up_at_ : std::min(give_up_at_, silent_since_ + offline_limit);
            if (now >= limit) break;
            if (now >= fail_at) {
                const std::string& trouble = session_.trouble().message;
                return fail(ErrorKind::unavailable, "the server does not answer{}{}",
                            trouble.empty() ? "" : ": ", trouble);
            }
            changed_.wait_until(lock, std::min({fail_at, limit, now + std::chrono::hours(1)}));
        }
        return {};
    }

    Result<> join() {
        const auto has_joined = [](Session& session) { return session.has_been_online(); };
        for (;;) {
            HANJI_TRY(wait_until(has_joined, Clock::now() + std::chrono::milliseconds(400)));
            if (with(has_joined)) return {};
            if (options_.on_joining)
                options_.on_joining(with([](Session& session) { return session.loading(); }));
        }
    }

    Result<Ticket> send(Command& command, bool waits_while_full) {
        Result<Ticket> ticket;
        bool can_wait = false;
        HANJI_TRY(wait_until([&](Session& session) {
            if (waits_while_full && session.is_full()) return false;
            ticket = session.queue(std::move(command));
            store_unsent(session);
            can_wait = session.can_wait_to_send();
            return true;
        }));
        if (!can_wait) flush();
        return ticket;
    }

    Result<std::shared_ptr<proto::Reply>> ask(const proto::Request& request,
                                              const std::stop_token& stop = {}) {
        const auto id = with([&](Session& session) { return session.ask(request); });
        flush();
        const std::stop_callback on_stop(
            stop, [this] { with([&](Session&) { changed_.notify_all(); }); });
        std::shared_ptr<proto::Reply> reply;
        const auto waited = wait_until([&](Session& session) {
            return (reply = session.take_reply(id)) || stop.stop_requested();
        });
        if (!reply) {
            with([&](Session& session) { session.forget(id); });
            return waited ? fail("it was stopped") : fail(waited.error());
        }
        HANJI_TRY(check(*reply));
        return reply;
    }

    template <class Change>
    void change_presence(Change change) {
        const bool has_changed = with([&](Session& session) {
            change(session);
            return session.has_presence_to_send();
        });
        if (has_changed) flush();
    }

    void leave() {
        with([&](Session& session) {
            // The room must remember a client whose commands may be offered again from a file.
            if (!options_.unsent_file && !options_.resumes) return session.say_goodbye();
            session.end();
            store_unsent(session);
        });
    }

    void give_up_in(Duration grace) {
        with([&](Session&) { give_up_at_ = Clock::now() + grace; });
        changed_.notify_all();
    }

    RoomView view() {
        return with([&](Session& session) {
            RoomView room = session.view();
            room.server_clock_ahead = server_clock_ahead_;
            return room;
        });
    }

    RoomInfo room_info() {
        return with([](Session& session) { return session.room_info(); });
    }

    void flush() { dialer_.flush(); }
    Archive& archive() { return archive_; }

private:
    void store_unsent(const Session& session) const {
        if (options_.unsent_file) options_.unsent_file->keep(session);
    }

    void connected() override {
        with([](Session& session) { session.connected(); });
    }

    Result<> received(std::string_view bytes) override {
        if (bytes.empty()) return {};
        auto result = with([&](Session& session) {
            const Time before = session.welcomed_at();
            auto received = session.receive(bytes);
            if (session.welcomed_at() != before)
                server_clock_ahead_ = session.welcomed_at() - steady_time();
            if (session.is_welcomed()) silent_since_ = Clock::now();
            store_unsent(session);
            return received;
        });
        notify_change();
        return result;
    }

    std::string outgoing() override {
        return with([](Session& session) { return session.take_output(); });
    }

    bool needs_ticks() override {
        return with([](Session& session) { return session.needs_ticks(); });
    }

    Result<> tick() override {
        return with([](Session& session) { return session.tick(); });
    }

    bool lost(const Error& cause, bool can_dial) override {
        const bool again = with([&](Session& session) {
            if (session.connection() == Connection::online) silent_since_ = Clock::now();
            session.disconnected(cause);
            if (!can_dial || session.connection() != Connection::reconnecting) session.end();
            store_unsent(session);
            ended_ = session.connection() == Connection::ended;
            return !ended_;
        });
        notify_change();
        return again;
    }

    void notify_change() {
        changed_.notify_all();
        if (options_.on_change) options_.on_change();
    }

    ClientOptions options_;
    std::mutex mutex_;
    std::condition_variable changed_;
    Session session_;
    bool ended_ = false;
    Duration server_clock_ahead_{};
    /// When the room was last heard from. Being turned away does not count.
    Clock::time_point silent_since_ = Clock::now();
    Clock::time_point give_up_at_ = Clock::time_point::max();
    RemoteArchive archive_{[this](const proto::Request& request) { return ask(request); },
                           [this] { return room_info(); }};
    // Last, since its thread uses everything above.
    Dialer dialer_;
};

Client::Client(std::unique_ptr<Core> core) : core_(std::move(core)) {}
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;

Client::~Client() {
    if (core_) core_->leave();
}

Result<Client> Client::begin_joining(const Address& address, ClientOptions options) {
    HelloFields fields{address.room, address.token};
    if (address.is_invite() && !options.archive_only) {
        HANJI_ASSIGN(fields.identity, options.identity.empty() ? identity_for(address.fingerprint)
                                                               : options.identity);
    }
    return Core::start(address, std::move(fields), std::move(options));
}

Result<Client> Client::begin_checking(const Address& address, ClientOptions options) {
    options.name = "reader";
    options.archive_only = true;
    return Core::start(address, {.room = address.room, .token = address.token, .lists_rooms = true},
                       std::move(options));
}

Result<Client> Client::connect(const Address& address, ClientOptions options) {
    return at_place(address.text(), Core::joined(begin_joining(address, std::move(options))));
}

Result<std::vector<std::string>> Client::list_rooms(const Address& address) {
    HANJI_ASSIGN(const Client client,
                 at_place(address.text(), Core::joined(begin_checking(address, {}))));
    return client.core_->with([](Session& session) { return session.rooms(); });
}

Result<> Client::upload(Archive& source, Seq last, std::uint64_t source_id, const Address& target) {
    const HelloFields fields{
        .room = target.room, .token = target.token, .lists_rooms = true, .uploads_room = true};
    HANJI_ASSIGN(const Client client,
                 at_place(target.text(),
                          Core::joined(Core::start(target, fields,
                                                   {{.name = "uploader", .archive_only = true}}))));
    if (!client.core_->with(std::mem_fn(&Session::server_capabilities)).has(Capability::upload)) {
        return fail(ErrorKind::unsupported,
                    "{}: taking a room needs a newer server; ask its host to upgrade Hanji",
                    target.text());
    }
    BatchWriter batch({});
    const auto send = [&](bool is_last) {
        proto::Request request;
        proto::Request::Upload& part = *request.mutable_upload();
        if (batch.entry_count() > 0) encode(batch.seal(), *part.add_batches());
        part.set_last(is_last);
        part.set_source_id(source_id);
        return at_place(target.text(), client.core_->ask(request).map([](const auto&) {}));
    };
    const auto add = [&](const Entry& entry) -> Result<> {
        // Send before adding, so that the last part is never empty. From its entries, a server can
        // tell whether it has missed earlier parts.
        if (batch.bytes() >= Archive::page_bytes) HANJI_TRY(send(/*is_last=*/false));
        batch.add(entry);
        return {};
    };
    HANJI_TRY(for_each_entry(source, 0, last, add));
    return send(/*is_last=*/true);
}

Result<> Client::wait_until_joined() {
    return core_->join();
}

bool Client::has_been_online() const {
    return core_->with([](Session& session) { return session.has_been_online(); });
}

Connection Client::connection() const {
    return core_->with([](Session& session) { return session.connection(); });
}

Error Client::trouble() const {
    return core_->with([](Session& session) { return session.trouble(); });
}

Result<std::string> Client::order(const Order& order) {
    const auto [word, argument] = text_of(order);
    if (!is_utf8(word + argument)) return fail("an order must be UTF-8");
    proto::Request request;
    request.mutable_order()->set_word(word);
    request.mutable_order()->set_argument(argument);
    HANJI_ASSIGN(const auto reply, core_->ask(request));
    std::string text = reply->text();
    std::ranges::replace_if(
        text, [](char byte) { return (byte < ' ' || byte > '~') && byte != '\n' && byte != '\t'; },
        '?');
    return text;
}

Result<Client> Client::attach(std::function<Result<Descriptor>()> dial, ClientOptions options) {
    return Core::joined(Core::start(std::move(dial),
                                    {.room = std::string(default_room), .has_heartbeat = false},
                                    std::move(options)));
}

Result<Ticket> Client::try_send(Command command) {
    return core_->send(command, /*waits_while_full=*/false);
}

Result<Ticket> Client::send(Command&& command) {
    return core_->send(command, /*waits_while_full=*/true);
}

void Client::release() {
    core_->with([](Session& session) { session.release(); });
    core_->flush();
}

void Client::move_cursor(CursorPlace cursor) {
    core_->change_presence([&](Session& session) { session.move_cursor(cursor); });
}

void Client::describe_file(const SharedFile& file) {
    core_->change_presence([&](Session& session) { session.describe_file(file); });
}

Result<> Client::sync() {
    const Ticket newest = core_->with([](Session& session) { return session.newest_ticket(); });
    // The reply comes after every entry that was durable when the server got the request.
    HANJI_TRY(core_->archive().last_seq());
    return core_->wait_until([&](Session& session) {
        return session.settled() >= newest && !session.is_checking_past();
    });
}

void Client::wait_until_settled(Duration longest) {
    std::ignore = core_->wait_until([](Session& session) { return session.pending() == 0; },
                                    Core::Clock::now() + longest);
}

RoomView Client::view() const {
    return core_->view();
}

std::vector<RoomEvent> Client::take_events() {
    return core_->with([](Session& session) { return session.take_events(); });
}

Result<std::vector<RoomEvent>> Client::wait_for_events(Duration longest) {
    const auto limit = Core::Clock::now() + std::min<Duration>(longest, std::chrono::years(1));
    HANJI_TRY(core_->wait_until([](Session& session) { return session.has_events(); }, limit));
    return take_events();
}

Archive& Client::archive() {
    return core_->archive();
}

std::unique_ptr<Archive> Client::stoppable_archive(std::stop_token stop) {
    return std::make_unique<RemoteArchive>(
        [core = core_.get(), stop = std::move(stop)](const proto::Request& request) {
            return core->ask(request, stop);
        },
        [core = core_.get()] { return core->room_info(); });
}

void Client::give_up_in(Duration grace) {
    core_->give_up_in(grace);
}

}  // namespace hanji

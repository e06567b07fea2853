#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "client/sync/room_handle.hpp"
#include "client/sync/session_options.hpp"
#include "client/sync/unsent_work.hpp"
#include "common/log/archive.hpp"
#include "common/orders/order.hpp"
#include "common/system/descriptor.hpp"
#include "common/wire/address.hpp"

namespace hanji {

class UnsentFile;
struct Strand;

struct ClientOptions : SessionOptions {
    /// A call that has to wait fails once the server has been out of reach for this long.
    Duration offline_limit = std::chrono::seconds(60);
    /// Called on the client's thread when view() or take_events() may have changed. Must not block.
    std::function<void()> on_change;
    /// Called a few times a second while joining takes long, on the thread that waits for it. It is
    /// given nothing before the server has answered.
    std::function<void(const std::optional<Loading>&)> on_joining;

    /// Each command is written there before it is sent.
    std::shared_ptr<UnsentFile> unsent_file;
    /// An earlier session to take up. Its commands are held back until release().
    std::shared_ptr<const UnsentWork> resumes;

    /// Proves the person to a private server, in place of this user's own identity.
    std::string identity;
    /// The client runs there, with no thread of its own, and must be made and destroyed there. It
    /// sends no heartbeats, so it costs nothing while it is idle.
    const Strand* strand = nullptr;
};

/// One person in one room. It keeps up with the room and reconnects by itself, on a thread of its
/// own. Any thread may call it.
class Client final : public RoomHandle {
public:
    /// Returns once the client has the canvas. It dials only once, so a wrong address fails fast.
    static Result<Client> connect(const Address& address, ClientOptions options);
    /// As connect(), but returns at once. Its connection() then tells how joining goes.
    static Result<Client> begin_joining(const Address& address, ClientOptions options);
    /// As begin_joining(), but it joins nothing: it is online once the server has taken the invite.
    static Result<Client> begin_checking(const Address& address, ClientOptions options);
    /// As connect(), to a server in this process. `dial` gives a socket that leads to it.
    static Result<Client> attach(std::function<Result<Descriptor>()> dial, ClientOptions options);

    /// The names of the rooms that the address, or its invite, may enter.
    static Result<std::vector<std::string>> list_rooms(const Address& address);
    /// Makes a new room there, of the entries of `source` up to `last`. It appears whole or not at
    /// all. For `source_id`, see RoomInfo.
    static Result<> upload(Archive& source, Seq last, std::uint64_t source_id,
                           const Address& target);

    Client(Client&&) noexcept;
    Client& operator=(Client&&) noexcept;
    /// Does not wait for pending commands: call sync() first.
    ~Client() override;

    /// Waits until the client has the canvas.
    Result<> wait_until_joined();
    bool has_been_online() const;
    Connection connection() const;
    /// Why it is not online.
    Error trouble() const;

    Result<Ticket> try_send(Command command) override;
    /// As try_send(), but waits while too many commands are pending.
    Result<Ticket> send(Command&& command);
    Result<Ticket> send(const Command& command) { return send(Command(command)); }
    /// Sends the commands of the session that it has taken up.
    void release();
    void move_cursor(CursorPlace cursor) override;
    void describe_file(const SharedFile& file) override;

    /// Waits until every command sent is durable or refused, and the canvas has everything that was
    /// durable when this was called.
    Result<> sync();
    /// Waits up to `longest` for the outcomes of the pending commands.
    void wait_until_settled(Duration longest);

    RoomView view() const override;
    std::vector<RoomEvent> take_events() override;
    /// As take_events(), but waits up to `longest` for the first.
    Result<std::vector<RoomEvent>> wait_for_events(Duration longest);

    /// Gives an owner's order, and returns the lines of its answer.
    Result<std::string> order(const Order& order);

    /// The room's log, read through the server.
    Archive& archive();
    /// The same, but its calls fail at once after `stop`. It must not outlive the client.
    std::unique_ptr<Archive> stoppable_archive(std::stop_token stop);

    /// Makes calls that are waiting, now or later, fail within `grace`.
    void give_up_in(Duration grace);

private:
    class Core;
    explicit Client(std::unique_ptr<Core> core);

    std::unique_ptr<Core> core_;
};

}  // namespace hanji

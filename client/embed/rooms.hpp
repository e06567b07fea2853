#pragma once

#include <filesystem>
#include <memory>
#include <variant>

#include "client/net/client.hpp"

// Opens rooms wherever they are. This folder is the only part of the client that knows the server.
namespace hanji {

namespace server {
class Server;
}

struct InMemory {};
using RoomPlace = std::variant<InMemory, std::filesystem::path, Address>;

/// Reads ROOM from a command line: an address if it starts with hanji:// or @, or else a file.
Result<RoomPlace> parse_room_place(std::string_view text);
/// Safe to print.
std::string describe(const RoomPlace& place);

/// Opens an embedded server to people with an invite.
struct Sharing {
    /// By default every interface, on the usual port if that is free.
    std::optional<Endpoint> listen;
    std::optional<Endpoint> advertise;

    /// What guests are told at the end.
    static Error farewell() { return {"the host has stopped sharing", ErrorKind::missing}; }
};

/// A client in a room, with the embedded server if the room is not on another.
class JoinedRoom {
public:
    /// A file is made if it is missing, and locked for as long as this exists.
    static Result<JoinedRoom> join(const RoomPlace& place, ClientOptions options,
                                   const std::optional<Sharing>& sharing = {});

    JoinedRoom(JoinedRoom&&) noexcept;
    JoinedRoom& operator=(JoinedRoom&&) = delete;
    ~JoinedRoom();

    Client& client() { return client_; }
    /// If it is shared: where this machine reaches its server, with the fingerprint and no token.
    const Address& shared_at() const { return shared_at_; }
    /// Closes the file of an embedded room cleanly. Any thread may call it.
    void stop_serving();
    /// Somebody else in the same room. The result must not outlive this.
    Result<Client> join_too(ClientOptions options);

private:
    JoinedRoom(RoomPlace place, std::unique_ptr<server::Server> server, Client client);

    RoomPlace place_;
    Address shared_at_;

    std::unique_ptr<server::Server> server_;
    Client client_;
};

/// Who has a room's file open, in words for a message. Ask after an error of the kind `locked`.
std::string writer_of(const std::filesystem::path& room_file);

/// Reads a room that exists, whether or not it has a writer. After `stop`, no call waits for a
/// server.
Result<std::shared_ptr<Archive>> open_archive(const RoomPlace& place, std::stop_token stop = {});

}  // namespace hanji

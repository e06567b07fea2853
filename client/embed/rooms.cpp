#include "client/embed/rooms.hpp"

#include "common/base/overloaded.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"
#include "server/net/server.hpp"
#include "server/store/memory_store.hpp"
#include "server/store/room_file.hpp"

namespace hanji {
namespace {

namespace fs = std::filesystem;

Result<std::unique_ptr<server::Store>> open_store(const RoomPlace& place) {
    if (const auto* path = std::get_if<fs::path>(&place)) return server::open_room_file(*path);
    return std::make_unique<server::MemoryStore>(random_id());
}

}  // namespace

Result<RoomPlace> parse_room_place(std::string_view text) {
    if (text.find("://") != std::string_view::npos) return Address::parse(text);
    if (text.empty() || text == "-")
        return fail("a room is a file or an address, not {}", quoted_excerpt(text));
    fs::path path(text);
    std::error_code error;
    if (text.find(':') != std::string_view::npos && path.extension() != server::room_extension &&
        !fs::exists(path, error)) {
        return fail("{} is no file; an address starts with hanji://", quoted_excerpt(text));
    }
    return path;
}

std::string describe(const RoomPlace& place) {
    return std::visit(Overloaded{[](InMemory) { return std::string("a room in memory"); },
                                 [](const fs::path& path) { return display_name(path); },
                                 [](const Address& address) { return address.text(); }},
                      place);
}

JoinedRoom::JoinedRoom(RoomPlace place, std::unique_ptr<server::Server> server, Client client)
    : place_(std::move(place)), server_(std::move(server)), client_(std::move(client)) {}
JoinedRoom::JoinedRoom(JoinedRoom&&) noexcept = default;
JoinedRoom::~JoinedRoom() = default;

Result<JoinedRoom> JoinedRoom::join(const RoomPlace& place, ClientOptions options) {
    HANJI_TRY(check_person_name(options.name));
    if (const auto* address = std::get_if<Address>(&place)) {
        HANJI_ASSIGN(Client client, Client::connect(*address, std::move(options)));
        return JoinedRoom(place, nullptr, std::move(client));
    }
    auto server = std::make_unique<server::Server>(
        server::Settings{.open_store = [place](const std::string& /*name*/, bool /*create*/) {
            return open_store(place);
        }});
    HANJI_ASSIGN(Descriptor socket, server->connect());
    auto client = Client::attach(std::move(socket), std::move(options));
    if (client) return JoinedRoom(place, std::move(server), *std::move(client));
    // The store names the file in its own errors, but the room does not know it.
    const std::string name = describe(place);
    return client.error().message.starts_with(name) ? fail(client.error())
                                                    : fail("{}: {}", name, client.error().message);
}

Result<Client> JoinedRoom::join_too(ClientOptions options) {
    if (!server_) return Client::connect(std::get<Address>(place_), std::move(options));
    HANJI_ASSIGN(Descriptor socket, server_->connect());
    return Client::attach(std::move(socket), std::move(options));
}

Result<std::shared_ptr<Archive>> open_archive(const RoomPlace& place) {
    if (const auto* path = std::get_if<fs::path>(&place)) return server::read_room_file(*path);
    ClientOptions options;
    options.name = "reader";
    options.archive_only = true;
    HANJI_ASSIGN(JoinedRoom joined, JoinedRoom::join(place, std::move(options)));
    const auto room = std::make_shared<JoinedRoom>(std::move(joined));
    return std::shared_ptr<Archive>(room, &room->client().archive());
}

}  // namespace hanji

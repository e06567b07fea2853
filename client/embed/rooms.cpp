#include "client/embed/rooms.hpp"

#include "client/net/credentials.hpp"
#include "common/base/overloaded.hpp"
#include "common/net/interfaces.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"
#include "server/kinds/kinds.hpp"
#include "server/net/server.hpp"
#include "server/sqlite/room_file.hpp"
#include "server/sqlite/writer_lock.hpp"
#include "server/store/memory_store.hpp"

namespace hanji {
namespace {

namespace fs = std::filesystem;

/// An embedded server has one room, which answers to any name.
class OneRoomCatalog : public server::Catalog {
public:
    explicit OneRoomCatalog(RoomPlace place) : place_(std::move(place)) {}

    Result<std::vector<std::string>> room_names() override { return {}; }

    Result<std::unique_ptr<server::Store>> acquire(const std::string& /*name*/,
                                                   bool create) override {
        const auto* path = std::get_if<fs::path>(&place_);
        if (path == nullptr) return std::make_unique<server::MemoryStore>(random_id());
        if (std::error_code error; !create && !fs::exists(*path, error))
            return fail(ErrorKind::missing, "the room's file has been removed");
        return server::open_room_file(*path);
    }

private:
    RoomPlace place_;
};

struct Started {
    std::unique_ptr<server::Server> server;
    Address shared_at;
};

Result<Started> start_server(const RoomPlace& place, const std::string& host_name,
                             const std::optional<Sharing>& sharing) {
    server::Settings settings{.catalog = std::make_shared<OneRoomCatalog>(place),
                              .kinds = server::room_kinds()};
    if (!sharing) {
        // No stranger can fill the disk, so the disk is the only limit.
        settings.room.sequencer.stored_bytes = SIZE_MAX;
        return Started{std::make_unique<server::Server>(settings)};
    }
    HANJI_ASSIGN(const server::Privacy privacy, server::Privacy::in_memory());
    HANJI_TRY(privacy.access->reserve(host_name));
    settings.privacy = privacy;
    settings.farewell = Sharing::farewell();
    auto server = std::make_unique<server::Server>(settings);
    auto listening =
        server->listen(sharing->listen.value_or(Endpoint{"0.0.0.0"}), sharing->advertise);
    if (!listening && !sharing->listen && !sharing->advertise)
        listening = server->listen({"0.0.0.0", 0});
    HANJI_TRY(listening);
    return Started{
        std::move(server),
        {.server = from_inside(*listening), .fingerprint = privacy.certificate.fingerprint()}};
}

Result<Client> attach(server::Server& server, ClientOptions options) {
    return Client::attach([&server] { return server.connect(); }, std::move(options));
}

}  // namespace

Result<RoomPlace> parse_room_place(std::string_view text) {
    if (text.find("://") != std::string_view::npos || text.starts_with('@'))
        return find_address(text);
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

Result<JoinedRoom> JoinedRoom::join(const RoomPlace& place, ClientOptions options,
                                    const std::optional<Sharing>& sharing) {
    HANJI_TRY(check_person_name(options.name));
    if (const auto* address = std::get_if<Address>(&place)) {
        if (sharing)
            return fail("only a file can be shared; in a room on a server, an owner makes invites");
        HANJI_ASSIGN(Client client, Client::connect(*address, std::move(options)));
        return JoinedRoom(place, nullptr, std::move(client));
    }
    HANJI_ASSIGN(Started started, start_server(place, options.name, sharing));
    HANJI_ASSIGN(Client client,
                 at_place(describe(place), attach(*started.server, std::move(options))));
    JoinedRoom room(place, std::move(started.server), std::move(client));
    room.shared_at_ = started.shared_at;
    return room;
}

void JoinedRoom::stop_serving() {
    if (server_) server_->stop();
}

Result<Client> JoinedRoom::join_too(ClientOptions options) {
    if (!server_) return Client::connect(std::get<Address>(place_), std::move(options));
    return attach(*server_, std::move(options));
}

std::string writer_of(const fs::path& room_file) {
    return server::WriterLock::holder_of(room_file);
}

Result<std::shared_ptr<Archive>> open_archive(const RoomPlace& place, std::stop_token stop) {
    if (const auto* path = std::get_if<fs::path>(&place)) return server::read_room_file(*path);
    ClientOptions options;
    options.name = "reader";
    options.archive_only = true;
    HANJI_ASSIGN(JoinedRoom joined, JoinedRoom::join(place, std::move(options)));
    auto archive = joined.client().stoppable_archive(std::move(stop));
    const auto both = std::make_shared<std::pair<JoinedRoom, std::unique_ptr<Archive>>>(
        std::move(joined), std::move(archive));
    return std::shared_ptr<Archive>(both, both->second.get());
}

}  // namespace hanji

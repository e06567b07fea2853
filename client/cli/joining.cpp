#include "client/cli/joining.hpp"

#include <unistd.h>

namespace hanji::cli {

Result<JoinedRoom> join_room(const RoomPlace& room, ClientOptions options,
                             const std::optional<Sharing>& sharing) {
    const auto has_shown = std::make_shared<bool>(false);
    if (::isatty(STDERR_FILENO) != 0 && std::holds_alternative<Address>(room)) {
        options.on_joining = [has_shown, name = std::get<Address>(room).room](
                                 const std::optional<Loading>& loading) {
            fmt::print(stderr, "\rjoining {}: {}\x1b[K", name,
                       loading ? loading->text() : "waiting for the server");
            *has_shown = true;
        };
    }
    auto joined = JoinedRoom::join(room, std::move(options), sharing);
    if (*has_shown) fmt::print(stderr, "\r\x1b[K");
    return joined;
}

Result<std::shared_ptr<Archive>> open_log(const RoomPlace& room, std::stop_token stop) {
    HANJI_ASSIGN(auto archive, open_archive(room, std::move(stop)));
    if (const std::string warning = archive->info().warning; !warning.empty())
        fmt::print(stderr, "{}: {}\n", describe(room), warning);
    return archive;
}

}  // namespace hanji::cli

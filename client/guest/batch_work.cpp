#include "client/guest/batch_work.hpp"

namespace hanji::guest {
namespace {

struct Release {
    void operator()(std::counting_semaphore<>* turns) const { turns->release(); }
};
using Turn = std::unique_ptr<std::counting_semaphore<>, Release>;

Result<Turn> wait_for_turn(Runtime& runtime, const std::stop_token& stop) {
    // A semaphore cannot be interrupted.
    while (!stop.stop_requested()) {
        if (runtime.export_turns.try_acquire_for(std::chrono::milliseconds(100)))
            return Turn(&runtime.export_turns);
    }
    return fail(ErrorKind::unavailable, "nobody waits for the export any more");
}

}  // namespace

Result<> with_client(Runtime& runtime, const Guest& guest, ClientOptions options,
                     const std::stop_token& stop, const std::function<Result<>(Client&)>& work) {
    HANJI_ASSIGN(const auto place, runtime.admit(guest));
    options.identity = runtime.identity_of(guest);
    auto client = runtime.address_for(guest).and_then(
        [&](const Address& address) { return Client::begin_joining(address, std::move(options)); });
    const std::stop_callback give_up(stop, [&] {
        if (client) client->give_up_in({});
    });
    if (const auto joined = client.and_then(&Client::wait_until_joined); !joined) {
        runtime.note_refusal(guest, joined.error());
        return joined;
    }
    return work(*client);
}

Result<std::string> export_for(Runtime& runtime, const Guest& guest, Invites accepted,
                               ExportOptions options, Losses& losses, const std::stop_token& stop) {
    options.settings.max_cells = max_exported_cells;
    options.settings.writing.name = guest.room;
    std::string content;
    const auto read = [&](Client& client) -> Result<> {
        if (accepted == Invites::viewers_only && runtime.is_private() &&
            client.view().role != Role::viewer) {
            return fail(ErrorKind::forbidden,
                        "a picture's address takes only a viewer's invite, since it gets copied "
                        "and logged");
        }
        HANJI_ASSIGN(const Turn turn, wait_for_turn(runtime, stop));
        HANJI_ASSIGN(content, export_room(client.archive(), options, losses));
        return {};
    };
    // It must not keep its turn for long while the server is away.
    const ClientOptions reader{{.name = "reader", .archive_only = true}, std::chrono::seconds(3)};
    HANJI_TRY(with_client(runtime, guest, reader, stop, read));
    return content;
}

Result<std::string> export_artwork(Runtime& runtime, Artwork artwork, ExportSettings settings,
                                   const std::stop_token& stop) {
    settings.max_cells = max_exported_cells;
    HANJI_ASSIGN(const Turn turn, wait_for_turn(runtime, stop));
    Losses losses;
    HANJI_ASSIGN(Picture picture, picture_of(std::move(artwork)));
    return export_picture(std::move(picture), settings, losses);
}

}  // namespace hanji::guest

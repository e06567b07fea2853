#include "client/guest/batch_work.hpp"

namespace hanji::guest {
namespace {

/// Holds one of the turns to export.
class ExportTurn {
public:
    explicit ExportTurn(Runtime& runtime) : turns_(runtime.export_turns) { turns_.acquire(); }
    ExportTurn(const ExportTurn&) = delete;
    ExportTurn& operator=(const ExportTurn&) = delete;
    ~ExportTurn() { turns_.release(); }

private:
    std::counting_semaphore<>& turns_;
};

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
        const ExportTurn turn(runtime);
        HANJI_ASSIGN(content, export_room(client.archive(), options, losses));
        return {};
    };
    HANJI_TRY(with_client(runtime, guest, {{.name = "reader", .archive_only = true}}, stop, read));
    return content;
}

Result<std::string> export_canvas(Runtime& runtime, Canvas canvas, ExportSettings settings) {
    settings.max_cells = max_exported_cells;
    const ExportTurn turn(runtime);
    Losses losses;
    return export_picture({.canvas = std::move(canvas)}, settings, losses);
}

}  // namespace hanji::guest

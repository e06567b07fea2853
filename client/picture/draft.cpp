#include "client/picture/draft.hpp"

#include "client/embed/fork.hpp"
#include "client/embed/rooms.hpp"
#include "common/secure/secrets.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

namespace fs = std::filesystem;

/// Rewords an error about the draft's room for a user who knows only the picture's file.
tl::unexpected<Error> explained(const Error& cause, const fs::path& room) {
    if (cause.kind == ErrorKind::locked)
        return fail(cause.kind, "locked by {}; close it there first", writer_of(room));
    return fail(cause.kind, "its draft does not open; recover or remove it: {}", cause.message);
}

}  // namespace

Result<Draft> Draft::of_picture(const fs::path& picture) {
    std::error_code error;
    const fs::path whole = fs::weakly_canonical(fs::absolute(picture, error), error);
    if (error) return fail("{}: {}", display_name(picture), error.message());
    const fs::path folder = state_folder() / "drafts";
    HANJI_TRY(make_folders(folder));
    return Draft(folder / fmt::format("draft-{}.hanji", digest_of(whole.native())));
}

Result<std::optional<Draft::Saved>> Draft::find_unsaved() const {
    if (std::error_code error; !fs::exists(room_, error)) return std::nullopt;
    ClientOptions options;
    options.name = "draft";
    auto room = JoinedRoom::join(room_, std::move(options));
    if (!room) return explained(room.error(), room_);

    constexpr std::size_t longest_note = 100;
    const std::string text = read_file(note(), longest_note).value_or("");
    const std::size_t space = std::min(text.find(' '), text.size());
    Saved saved{std::string(trimmed(text.substr(space))),
                to_number<std::uint64_t>(text.substr(0, space), 16).value_or(0)};
    if (room->client().view().canvas.hash() == saved.canvas_hash) return std::nullopt;
    return saved;
}

Result<> Draft::start(const Canvas& canvas, const std::string& file_digest) const {
    remove();
    HANJI_TRY(note_saved({file_digest, canvas.hash()}));
    return make_room_of(canvas, room_);
}

Result<> Draft::note_saved(const Saved& saved) const {
    return write_file(note(), fmt::format("{:x} {}", saved.canvas_hash, saved.file_digest));
}

void Draft::remove() const {
    std::error_code error;
    for (const char* suffix : {"", "-wal", "-shm", ".saved"})
        fs::remove(room_.native() + suffix, error);
}

}  // namespace hanji

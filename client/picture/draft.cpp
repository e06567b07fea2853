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

Result<fs::path> drafts_folder() {
    fs::path folder = state_folder() / "drafts";
    HANJI_TRY(make_folders(folder));
    return folder;
}

Result<std::string> digest_of_path(const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::weakly_canonical(fs::absolute(path, error), error);
    if (error) return fail("{}: {}", display_name(path), error.message());
    return digest_of(whole.native());
}

}  // namespace

Result<Draft> Draft::of_picture(const fs::path& picture) {
    HANJI_ASSIGN(const std::string name, digest_of_path(picture));
    HANJI_ASSIGN(const fs::path folder, drafts_folder());
    return Draft(folder / fmt::format("draft-{}.hanji", name));
}

Result<Draft> Draft::of_passage(const fs::path& file, int line, const std::string& digest) {
    HANJI_ASSIGN(const std::string name, digest_of_path(file));
    HANJI_ASSIGN(const fs::path folder, drafts_folder());
    const std::string stem = fmt::format("passage-{}-", name);
    Draft here(folder / fmt::format("{}{}.hanji", stem, line));
    if (here.read_note().file_digest == digest) return here;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);
         entry.increment(error)) {
        const fs::path& room = entry->path();
        if (room.extension() == ".hanji" && room.filename().native().starts_with(stem) &&
            Draft(room).read_note().file_digest == digest)
            return Draft(room);
    }
    return here;
}

Result<Draft> Draft::of_input(const std::string& digest) {
    HANJI_ASSIGN(const fs::path folder, drafts_folder());
    return Draft(folder / fmt::format("input-{}.hanji", digest));
}

Draft::Saved Draft::read_note() const {
    constexpr std::size_t longest_note = 100;
    const std::string text = read_file(note(), longest_note).value_or("");
    const std::size_t space = std::min(text.find(' '), text.size());
    return {std::string(trimmed(text.substr(space))),
            to_number<std::uint64_t>(text.substr(0, space), 16).value_or(0)};
}

Result<std::optional<Draft::Saved>> Draft::find_unsaved() const {
    if (std::error_code error; !fs::exists(room_, error)) return std::nullopt;
    ClientOptions options;
    options.name = "draft";
    auto room = JoinedRoom::join(room_, std::move(options));
    if (!room) return explained(room.error(), room_);

    Saved saved = read_note();
    if (room->client().view().artwork.hash() == saved.artwork_hash) return std::nullopt;
    return saved;
}

Result<> Draft::start(const Artwork& artwork, const std::string& file_digest) const {
    remove();
    HANJI_TRY(note_saved({file_digest, artwork.hash()}));
    return make_room_of(artwork, room_);
}

Result<> Draft::note_saved(const Saved& saved) const {
    return write_file(note(), fmt::format("{:x} {}", saved.artwork_hash, saved.file_digest));
}

void Draft::remove() const {
    std::error_code error;
    for (const char* suffix : {"", "-wal", "-shm", ".saved"})
        fs::remove(room_.native() + suffix, error);
}

}  // namespace hanji

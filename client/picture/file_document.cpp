#include "client/picture/file_document.hpp"

#include "common/system/files.hpp"

namespace hanji {

std::string FileDocument::full_name() const {
    return display_name(path_.parent_path() / "") + name();
}

Result<Draft> FileDocument::prepare_draft(const std::function<Result<bool>(bool)>& recovers) {
    HANJI_ASSIGN(draft_, find_draft());
    HANJI_ASSIGN(const auto unsaved, at_place(full_name(), draft_->find_unsaved()));
    HANJI_ASSIGN(const std::string found, digest_on_disk());
    HANJI_ASSIGN(const bool goes_on,
                 unsaved ? recovers(unsaved->file_digest != found) : Result<bool>(false));
    if (goes_on) digest_ = unsaved->file_digest;
    if (!goes_on) HANJI_TRY(draft_->start(picture_.artwork, digest_));
    return *draft_;
}

bool FileDocument::holds(const Artwork& artwork) {
    if (artwork != picture_.artwork) return false;
    // This runs on every frame. Sharing the tiles makes the next comparison fast.
    picture_.artwork = artwork;
    return true;
}

Result<std::vector<std::string>> FileDocument::save(const std::vector<std::string>& accepted) {
    HANJI_ASSIGN(const Picture edited, revised(picture_, current_artwork()));
    HANJI_ASSIGN(const Revision revision, revise(edited));
    std::vector<std::string> objections = revision.losses.messages();
    std::erase_if(objections,
                  [&](const auto& lost) { return std::ranges::count(accepted_losses_, lost) > 0; });
    if (std::string conflict = conflict_of(revision); !conflict.empty())
        objections.insert(objections.begin(), std::move(conflict));
    if (!objections.empty() && objections != accepted) return objections;
    HANJI_TRY(write(revision, edited));
    return {};
}

Result<Losses> FileDocument::save_unattended(const Artwork& artwork, bool strict) {
    if (holds(artwork)) return {};
    HANJI_ASSIGN(const Picture edited, revised(picture_, artwork));
    HANJI_ASSIGN(const Revision revision, revise(edited));
    if (const std::string conflict = conflict_of(revision); !conflict.empty())
        return fail("{}", conflict);
    if (const auto lost = revision.losses.messages(); strict && !lost.empty())
        return fail("{}; without --strict, that is only a warning", lost.front());
    HANJI_TRY(write(revision, edited));
    return revision.losses;
}

Result<std::optional<std::string>> FileDocument::bytes_on_disk() const {
    if (std::error_code error; !std::filesystem::exists(path_, error)) return std::nullopt;
    return read_file(path_, max_picture_bytes);
}

std::string FileDocument::conflict_of(const Revision& revision) const {
    if (revision.replaced.empty() || revision.replaced == digest_) return {};
    return digest_.empty() ? "a file of this name exists, and would be replaced"
                           : revision.conflict;
}

Result<> FileDocument::write(const Revision& revision, const Picture& edited) {
    // A filter writes only once, at its end.
    if (path_ != "-" && revision.digest != revision.replaced)
        HANJI_TRY(write_file(path_, revision.bytes));
    if (revision.on_written) revision.on_written();
    accepted_losses_ = revision.losses.messages();
    picture_ = edited;
    digest_ = revision.digest;
    return draft_ ? draft_->note_saved({digest_, edited.artwork.hash()}) : Result<>();
}

Canvas with_room_to_draw(Canvas canvas) {
    canvas.resize(canvas.size() | default_canvas_size);
    return canvas;
}

}  // namespace hanji

#pragma once

#include <functional>

#include "client/editor/document.hpp"
#include "client/picture/draft.hpp"
#include "common/formats/picture.hpp"

namespace hanji {

/// A file, or a part of one, as the editor and scripts save to it. It decides when to ask first.
/// Its subclasses make the bytes.
class FileDocument : public editor::Document {
public:
    const std::filesystem::path& path() const { return path_; }
    /// As name(), with the folder that the user gave.
    std::string full_name() const;
    /// As it was read or saved last.
    const Picture& picture() const { return picture_; }

    /// Starts a draft from the file, unless there is one with unsaved edits and `recovers` says to
    /// go on with it. It is told whether the file has changed since.
    Result<Draft> prepare_draft(const std::function<Result<bool>(bool file_changed)>& recovers);
    /// Gives the picture with every edit so far. It must be set before save().
    std::function<Artwork()> current_artwork;

    bool holds(const Artwork& artwork) override;
    Result<std::vector<std::string>> save(const std::vector<std::string>& accepted) override;
    /// With nobody to ask, it fails if the file has changed, and with `strict` if anything would
    /// be lost. Returns what was lost.
    Result<Losses> save_unattended(const Artwork& artwork, bool strict);

protected:
    /// What saving would write.
    struct Revision {
        std::string bytes;
        Losses losses;
        /// Digests of what it would replace, which is empty if there is no file, and of what would
        /// then be there.
        std::string replaced;
        std::string digest;
        /// What to say if it would replace something else than was read.
        std::string conflict = "the file has changed on disk; those changes would be lost";
        /// Call it once the bytes are written. It may be empty.
        std::function<void()> on_written;
    };

    /// `digest` is of what was read, and is empty if there is no file yet.
    FileDocument(std::filesystem::path path, Picture picture, std::string digest)
        : path_(std::move(path)), picture_(std::move(picture)), digest_(std::move(digest)) {}

    /// Nothing if there is no file.
    Result<std::optional<std::string>> bytes_on_disk() const;

    virtual Result<Draft> find_draft() const = 0;
    virtual Result<std::string> digest_on_disk() const = 0;
    virtual Result<Revision> revise(const Picture& edited) = 0;

private:
    /// Empty if there is none.
    std::string conflict_of(const Revision& revision) const;
    Result<> write(const Revision& revision, const Picture& edited);

    std::filesystem::path path_;
    Picture picture_;
    std::string digest_;
    std::optional<Draft> draft_;
    std::vector<std::string> accepted_losses_;
};

/// Text has no size of its own, so it gets room to grow.
Canvas with_room_to_draw(Canvas canvas);

}  // namespace hanji

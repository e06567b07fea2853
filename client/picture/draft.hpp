#pragma once

#include <filesystem>
#include <optional>

#include "common/artwork/artwork.hpp"
#include "common/base/result.hpp"

namespace hanji {

/// The room in which a picture is edited. Every edit is durable there until it is saved, and a note
/// beside the room says what the picture's file held last.
class Draft {
public:
    struct Saved {
        std::string file_digest;
        std::uint64_t artwork_hash = 0;
    };

    static Result<Draft> of_picture(const std::filesystem::path& picture);
    /// The draft of a passage that has this digest, wherever in the file it was, or else of the
    /// passage that began on this line.
    static Result<Draft> of_passage(const std::filesystem::path& file, int line,
                                    const std::string& digest);
    /// For what a filter was given.
    static Result<Draft> of_input(const std::string& digest);

    const std::filesystem::path& room() const { return room_; }
    /// If the draft has unsaved edits, returns what the file held when it was last read or saved.
    /// Fails if the draft is open elsewhere.
    Result<std::optional<Saved>> find_unsaved() const;

    /// Replaces any earlier draft.
    Result<> start(const Artwork& artwork, const std::string& file_digest) const;
    Result<> note_saved(const Saved& saved) const;
    /// The room must be closed.
    void remove() const;

private:
    explicit Draft(std::filesystem::path room) : room_(std::move(room)) {}

    std::filesystem::path note() const { return room_.native() + ".saved"; }
    Saved read_note() const;

    std::filesystem::path room_;
};

}  // namespace hanji

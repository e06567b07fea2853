#pragma once

#include <filesystem>
#include <string>

#include "client/net/client.hpp"
#include "client/report/export.hpp"
#include "common/script/statement.hpp"

namespace hanji {

struct Answer {
    /// What to print.
    std::string text;
    /// What went wrong, perhaps after some of the text was ready.
    std::vector<std::string> warnings;
    /// What a saved file could not hold. That is no failure.
    std::vector<std::string> losses;
};

struct AnswerSettings {
    /// Files go in it, and never outside it. Without one, no query reaches a file.
    std::optional<std::filesystem::path> folder;
    bool shows_progress = false;
    /// The file that is being edited, which is left alone.
    std::filesystem::path edited_path;
    /// If that is a picture: what copies of it keep of its file.
    Picture picture;
    /// A query that reads the whole canvas is refused on a larger one.
    std::int64_t max_cells = INT64_MAX;
};

Result<> check_not_edited(const std::filesystem::path& path, const AnswerSettings& settings);
/// Writes the room's picture, or just that frame, or its recording, whichever the format is for. It
/// makes missing folders.
Result<Losses> export_to_file(const std::filesystem::path& path, ExportSettings how,
                              const RoomView& room, FrameId frame, Archive& archive,
                              const AnswerSettings& settings);

/// Answers from what the client has now, so call Client::sync() first. `plane` is where the asker
/// works.
Answer answer(const Query& query, PlaneId plane, Client& client, const AnswerSettings& settings);

}  // namespace hanji

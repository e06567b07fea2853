#pragma once

#include <filesystem>

#include "client/replay/stats_view.hpp"
#include "common/formats/picture.hpp"
#include "common/log/archive.hpp"

// Makes a file's content, in any format, of a picture or of a room's recording.
namespace hanji {

struct ExportSettings {
    std::string format = "txt";
    std::optional<Rect> region;
    /// Blank margins are cut off. An image keeps a narrow one.
    bool trim = false;
    std::optional<StatsView::Kind> view;
    /// Only this frame, from 1, and only the layer of this name.
    std::optional<int> frame;
    std::string layer;
    /// A gif or a cast shows how the room was drawn, even if it has several frames.
    bool time_lapse = false;
    WriteSettings writing;
    /// A larger picture is refused.
    std::int64_t max_cells = INT64_MAX;
};

std::vector<std::string_view> export_formats();
/// The format that the extension names, or txt.
std::string export_format_of(const std::filesystem::path& path);
/// Whether the settings ask for the recording of a room with this picture, and not for the picture.
bool shows_recording(const ExportSettings& settings, const Artwork& artwork);
/// Chooses that frame, unless the format holds them all.
void choose_frame(ExportSettings& settings, const Artwork& artwork, FrameId frame);

/// A gif or a cast of several frames is the animation.
Result<std::string> export_picture(Picture picture, const ExportSettings& settings, Losses& losses);
/// The room as it was after entry `seq`.
Result<std::string> export_room(Archive& archive, Seq seq, const ExportSettings& settings,
                                Losses& losses);

}  // namespace hanji

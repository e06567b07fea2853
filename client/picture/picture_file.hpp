#pragma once

#include <filesystem>

#include "common/formats/formats.hpp"

namespace hanji {

/// A picture as it was read.
struct PictureFile {
    std::filesystem::path path;
    const Format* format = nullptr;
    Picture picture;
    Losses losses;
    /// Of the file's bytes. It is empty if there is no file yet.
    std::string digest;

    static Result<PictureFile> of_bytes(std::string_view bytes, const std::filesystem::path& path,
                                        const ReadSettings& settings);
    bool is_empty() const;
    /// For messages.
    std::string name() const;
};

/// Whether the path names a room's file and not a picture: by its name, or else by its content.
bool is_room_file(const std::filesystem::path& path);

}  // namespace hanji

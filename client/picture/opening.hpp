#pragma once

#include "client/picture/file_document.hpp"
#include "client/picture/picture_file.hpp"
#include "common/passage/finding.hpp"

// Decides how a file is edited: as a picture, as plain text, or only a passage of it.
namespace hanji {

/// The part of a file to edit. Without either, it is all.
struct Part {
    /// The index of a line in the passage.
    std::optional<int> line;
    std::optional<LineRange> lines;

    bool is_whole() const { return !line && !lines; }
};

struct Opening {
    std::filesystem::path path;
    Part part;
    ReadSettings reading;
    /// For a file that is missing.
    std::optional<Size> size;
    /// As an $EDITOR must: the file is plain text unless it holds art, and may have any name.
    bool prefers_text = false;
};

/// A missing file is a new picture, if its name says of what format.
Result<std::unique_ptr<FileDocument>> open_document(const Opening& opening);

/// For what only reads. A passage that is a graph's source is drawn, as such a file is. "-" is
/// stdin.
Result<PictureFile> read_picture(const Opening& opening);

/// A diagram inside a file, for the user to choose.
struct Offer {
    Part part;
    LineRange lines;
    std::string words;
    Canvas canvas;
};

/// None unless all of a text is to be opened, and nothing says how to read it.
std::vector<Offer> diagrams_to_offer(const Opening& opening);

}  // namespace hanji

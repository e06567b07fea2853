#pragma once

#include <string>
#include <vector>

#include "common/artwork/artwork.hpp"
#include "common/base/result.hpp"

namespace hanji::editor {

/// A file that the canvas is saved to when the user says so. A room needs none.
class Document {
public:
    Document() = default;
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    virtual ~Document() = default;

    virtual std::string name() const = 0;
    /// Classic art has a fixed width, and its lines are not read as a diagram.
    virtual bool is_art() const = 0;
    /// What the canvas does not show of the file.
    virtual std::vector<std::string> remarks() const = 0;
    /// Whether this picture is the one that was read or saved last.
    virtual bool holds(const Artwork& artwork) = 0;
    /// Saves if nothing would be lost, or only the `accepted` losses. Otherwise it writes nothing,
    /// and returns the losses.
    virtual Result<std::vector<std::string>> save(const std::vector<std::string>& accepted) = 0;
};

}  // namespace hanji::editor

#pragma once

#include <future>
#include <optional>
#include <string>
#include <vector>

#include "common/artwork/artwork.hpp"
#include "common/base/result.hpp"

namespace hanji::editor {

struct ImportedPicture {
    Artwork artwork;
    /// What it does not show of the file.
    std::vector<std::string> losses;
};

struct ExportChoices {
    bool trim = false;
    bool vector = false;
    bool transparent = false;
    bool ascii = false;
};

struct ExportRequest {
    /// Its extension says the format.
    std::string name;
    std::optional<Rect> region;
    /// For a format that holds only one.
    FrameId frame = 0;
    /// Those that the format does not have are ignored.
    ExportChoices choices;
    bool may_replace = false;
};

struct Exported {
    /// Otherwise there is a file of that name, which may not be replaced.
    bool is_written = false;
    std::vector<std::string> losses;
};

/// The user's files, by the names that the user types. No call waits, and the editor is updated
/// when an answer is ready.
class Files {
public:
    template <class T>
    using Later = std::future<Result<T>>;
    using Names = std::vector<std::string>;

    Files() = default;
    Files(const Files&) = delete;
    Files& operator=(const Files&) = delete;
    virtual ~Files() = default;

    /// Sorted, with a slash after each folder. An empty name is the working folder.
    virtual Later<Names> list(std::string folder) = 0;
    /// The rooms and files that were edited before, newest first.
    virtual Later<Names> recent() = 0;

    /// Fails if it cannot be edited, and otherwise says whether it exists yet.
    virtual Later<bool> check(std::string name) = 0;
    /// Has it edited once this editor has quit.
    virtual void open_next(const std::string& name) = 0;

    /// An image gets that many columns, if they are given.
    virtual Later<ImportedPicture> read(std::string name, std::optional<int> image_width) = 0;

    /// For a hint: the extensions that write() knows.
    virtual std::string extensions() const = 0;
    /// The choices that make a difference to a file of this name.
    virtual ExportChoices choices_for(const std::string& name) const = 0;
    /// Writes the canvas as it is now.
    virtual Later<Exported> write(ExportRequest request) = 0;
};

}  // namespace hanji::editor

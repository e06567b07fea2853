#pragma once

#include "client/editor/document.hpp"
#include "common/base/time.hpp"

namespace hanji::editor {

class Context;

/// Saves a picture to its file, and stands between unsaved work and quitting.
class Saving {
public:
    /// `document` is null for a room, which saves every edit by itself.
    Saving(Context& context, Document* document) : context_(context), document_(document) {}

    /// Whether the canvas differs from its picture's file.
    bool is_modified() const;
    /// Warns of what the canvas does not show of the file.
    void show_remarks();

    void save();
    /// With work that is not saved, it takes a second call soon after the first.
    void quit();

private:
    class SaveAnyway;

    void save_accepting(const std::vector<std::string>& accepted);

    Context& context_;
    Document* document_;
    Time confirm_quit_until_;
};

}  // namespace hanji::editor

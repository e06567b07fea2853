#pragma once

#include "client/editor/document.hpp"
#include "common/base/time.hpp"
#include "common/wire/shared_file.hpp"

namespace hanji::editor {

class Context;
class Prompt;

/// Saves a picture to its file, and stands between unsaved work and quitting.
class Saving {
public:
    /// `document` is null for a room, which saves every edit by itself.
    Saving(Context& context, Prompt& prompt, Document* document)
        : context_(context), prompt_(prompt), document_(document) {}

    /// Whether the canvas differs from its picture's file, which may be the host's.
    bool is_modified() const;
    /// What a host tells the guests.
    SharedFile shared_file() const;
    /// The file's name, or else the room's.
    std::string title() const;
    /// Says so, once, if the room has ended.
    void notice_end();
    /// Warns of what the canvas does not show of the file.
    void show_remarks();

    void save();
    /// With guests, or work that is not saved, it takes a second call soon after the first.
    void quit();
    /// Empty if nothing speaks against leaving this room. `again` says how to leave all the same.
    std::string objection_to_leaving(std::string_view again) const;

private:
    class SaveAnyway;

    void save_accepting(const std::vector<std::string>& accepted);

    Context& context_;
    Prompt& prompt_;
    Document* document_;
    Time confirm_quit_until_;
    bool has_noticed_end_ = false;
};

}  // namespace hanji::editor

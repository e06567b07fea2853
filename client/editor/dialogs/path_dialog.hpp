#pragma once

#include <functional>

#include "client/editor/dialogs/choice_list.hpp"
#include "client/editor/dialogs/dialog.hpp"
#include "client/editor/files.hpp"
#include "client/view/button.hpp"
#include "client/view/line_editor.hpp"

namespace hanji::editor {

/// Asks for a file's name, and completes it. It stays open while the file is worked on, so that
/// after a failure the name is still there to mend.
class PathDialog : public Dialog {
public:
    bool handle(const InputEvent& event, Context& context) override;
    void draw(Surface& surface, const Context& context) override;
    bool update(Context& context) override;

protected:
    /// It is switched by a click, or by its first letter with Alt or after Ctrl-O.
    struct Switch {
        std::string label;
        bool* value;
    };

    PathDialog(Files& files, std::string title, std::string hint)
        : files_(files), title_(std::move(title)), hint_(std::move(hint)) {}

    virtual void accept(const std::string& name, Context& context) = 0;
    /// Those for a file of this name.
    virtual std::vector<Switch> switches(const std::string& /*name*/) { return {}; }

    Files& files() const { return files_; }
    /// Lists these before the folder's files.
    void suggest(Files::Names names);
    void suggest(Files::Later<Files::Names> names) { suggesting_ = std::move(names); }

    /// Calls `then(value, context)` when the work is done, or shows why it has failed.
    template <class T, class Then>
    void when_done(Files::Later<T> work, Then then) {
        finish_work_ = [this, done = work.share(), then = std::move(then)](Context& context) {
            if (!is_ready(done)) return false;
            if (done.get()) then(*done.get(), context);
            if (!done.get()) warn(done.get().error().message);
            return true;
        };
    }
    /// Y runs `go_on`, and any other key goes back to the name.
    void ask(std::string question, std::function<void(Context&)> go_on);
    bool is_asking() const { return go_on_ != nullptr; }
    void warn(std::string warning) { warning_ = std::move(warning); }
    void close() { is_open_ = false; }

private:
    template <class Future>
    static bool is_ready(const Future& future) {
        return future.valid() && future.wait_for(Duration{}) == std::future_status::ready;
    }

    void edit(const InputEvent& event, Context& context);
    bool flip_switch(const InputEvent& event);
    void enter(Context& context);
    void complete();
    void set_name(std::string name);
    /// The marked one, or else what is typed.
    std::string name() const;
    /// The names in the typed folder that start with what is typed.
    Files::Names completions() const;
    void refresh();
    void draw_switches(Surface& surface, Rect area);

    Files& files_;
    std::string title_;
    std::string hint_;
    LineEditor line_;
    ChoiceList list_;
    std::vector<Button<bool*>> buttons_;
    /// The last key was Ctrl-O.
    bool follows_prefix_ = false;

    Files::Names suggested_;
    Files::Later<Files::Names> suggesting_;
    /// The folder that `listed_` is of, or will be.
    std::optional<std::string> folder_;
    Files::Names listed_;
    Files::Later<Files::Names> listing_;
    bool completes_when_listed_ = false;

    /// Returns false if the work is still under way.
    std::function<bool(Context&)> finish_work_;
    std::function<void(Context&)> go_on_;
    std::string warning_;
    bool is_open_ = true;
};

}  // namespace hanji::editor

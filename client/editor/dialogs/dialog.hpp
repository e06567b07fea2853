#pragma once

#include <memory>
#include <optional>

#include "client/input/events.hpp"
#include "client/view/surface.hpp"
#include "common/base/time.hpp"

namespace hanji::editor {

class Context;

/// A mode that takes all input while it is open, and is drawn over the rest.
class Dialog {
public:
    Dialog() = default;
    Dialog(const Dialog&) = delete;
    Dialog& operator=(const Dialog&) = delete;
    virtual ~Dialog() = default;

    /// Returns whether the dialog stays open. It may open another in its place.
    virtual bool handle(const InputEvent& event, Context& context) = 0;
    virtual void draw(Surface& surface, const Context& context) = 0;
    /// As in App. Returns whether the dialog stays open.
    virtual bool update(Context& /*context*/) { return true; }
    virtual std::optional<Time> deadline() const { return std::nullopt; }
};

/// The dialog that is open, if one is.
class ActiveDialog {
public:
    explicit operator bool() const { return dialog_ != nullptr; }
    Dialog* operator->() const { return dialog_.get(); }

    void open(std::unique_ptr<Dialog> dialog) { dialog_ = std::move(dialog); }
    void close() { dialog_.reset(); }

    void handle(const InputEvent& event, Context& context) {
        // It is held here while it runs, so that opening another does not destroy it.
        auto running = std::move(dialog_);
        if (running->handle(event, context) && !dialog_) dialog_ = std::move(running);
    }

private:
    std::unique_ptr<Dialog> dialog_;
};

}  // namespace hanji::editor

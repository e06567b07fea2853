#pragma once

#include "client/editor/context.hpp"
#include "client/editor/dialogs/file_dialogs.hpp"
#include "client/editor/dialogs/lettering.hpp"
#include "client/editor/dialogs/prompt.hpp"
#include "client/editor/dialogs/saving.hpp"
#include "client/editor/modes/follow.hpp"
#include "client/editor/modes/mouse.hpp"
#include "client/editor/panes/canvas_pane.hpp"
#include "client/editor/panes/layers_pane.hpp"
#include "client/editor/panes/legend.hpp"
#include "client/editor/panes/palette_bar.hpp"
#include "client/editor/panes/side_pane.hpp"
#include "client/editor/panes/status_bar.hpp"
#include "client/editor/panes/timeline.hpp"
#include "client/editor/panes/tool_bar.hpp"
#include "client/editor/panes/welcome.hpp"
#include "client/editor/workspace.hpp"

namespace hanji::editor {

/// The editor: input and events of the room go in, frames and commands come out. It owns the panes,
/// and takes each event to the part that it is for.
class Editor : public App {
public:
    Editor(RoomHandle& room, Workspace& workspace, Options options);

    void update(Time now, Size screen) override;
    void handle(const InputEvent& event) override;
    Surface render() override;
    std::optional<Time> deadline() const override;
    TerminalRequests take_requests() override { return std::exchange(context_.requests, {}); }
    void interrupt() override { context_.gesture.commit_if_worth_keeping(); }

    /// Call it after render().
    Controls controls() const;
    /// Does as a click on the offer or tool with this label would. Anything else is a line for the
    /// prompt.
    void use_control(std::string_view name);

    /// As if its key had been pressed.
    void run(const Action& action);

    // The parts that actions and buttons work on.
    Context& context() { return context_; }
    Workspace& workspace() { return workspace_; }
    Follow& follow() { return follow_; }
    Prompt& prompt() { return prompt_; }
    Saving& saving() { return saving_; }
    FileDialogs& file_dialogs() { return file_dialogs_; }
    Lettering& lettering() { return lettering_; }
    CanvasPane& canvas_pane() { return canvas_pane_; }
    SidePane& side_pane() { return side_pane_; }
    PaletteBar& palette_bar() { return palette_bar_; }
    LayersPane& layers_pane() { return layers_pane_; }
    Timeline& timeline() { return timeline_; }
    /// As KeyedPane::toggle(), and no other pane keeps the keys.
    void toggle(KeyedPane& pane);

private:
    /// In the order in which they are drawn.
    std::vector<const Pane*> panes() const;
    /// Goes to the first row of the options, or if the first screen is empty to where the picture
    /// begins.
    void show_content();
    void lay_out();
    /// Null if the canvas has them.
    KeyedPane* pane_with_keys();
    void dispatch(const InputEvent& event);
    void handle_mouse(const Mouse& mouse);
    void click(const Mouse& mouse);

    RoomHandle& room_;
    Workspace& workspace_;
    Context context_;
    MouseDrag mouse_{context_};
    Follow follow_{context_};
    Prompt prompt_;
    Saving saving_;
    FileDialogs file_dialogs_{context_, workspace_, saving_};
    Lettering lettering_{context_, workspace_};

    CanvasPane canvas_pane_{context_, workspace_};
    Welcome welcome_{context_};
    SidePane side_pane_{context_, follow_};
    LayersPane layers_pane_{context_, side_pane_};
    Timeline timeline_{context_};
    Legend legend_{context_, canvas_pane_};
    ToolBar tool_bar_{context_, mouse_};
    PaletteBar palette_bar_{context_};
    StatusBar status_bar_{context_, saving_, canvas_pane_};
    bool has_opened_ = false;
};

}  // namespace hanji::editor

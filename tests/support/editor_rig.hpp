#pragma once

#include "client/editor/editor.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"

namespace hanji {

/// An editor in a ManualRoom, with no terminal.
class EditorRig : private editor::Workspace {
public:
    EditorRig(ManualRoom& room, const std::string& name, Size screen = {80, 24});

    /// Presses keys by name, with spaces between them. "Right*3" repeats one.
    void press(std::string_view keys);
    /// Decodes the bytes as a terminal's.
    void type(std::string_view bytes);
    void handle(const InputEvent& event);
    // Places on the screen count from 1, as users see them.
    void mouse(Mouse::Action action, Point place, Mouse::Button button = Mouse::Button::left);
    void drag(Point from, Point to, Mouse::Button button = Mouse::Button::left);
    void click(Point place, Mouse::Button button = Mouse::Button::left) {
        drag(place, place, button);
    }
    /// The lowest place that shows the words.
    Point place_of(std::string_view words);
    /// Types a line at the prompt.
    void command(std::string_view line);

    Surface frame();
    /// The frame's rows, a line each.
    std::string screen();
    editor::Context& context() { return editor.context(); }
    /// The canvas as this editor shows it, without trailing blanks or trailing empty rows.
    std::string picture();

    /// Whether the room answers after each event. Without that, edits stay pending.
    bool settles = true;
    Size size;
    int keystrokes = 0;
    ManualRoom::Member& member;
    std::vector<Query> asked;
    std::vector<editor::AnsweredQuery> answers;
    editor::CopyStore* copy_store = nullptr;
    FigletFonts* figlet_fonts = nullptr;
    editor::Editor editor;

private:
    editor::CopyStore* copies() override { return copy_store; }
    FigletFonts* fonts() override { return figlet_fonts; }
    void ask(Query query, PlaneId /*plane*/) override { asked.push_back(std::move(query)); }
    std::vector<editor::AnsweredQuery> take_answers() override {
        return std::exchange(answers, {});
    }

    Result<std::shared_ptr<const EditStats>> stats(Seq seq) override;
    std::unique_ptr<App> run_on_log(
        const std::function<std::unique_ptr<App>(Archive&)>& make_app) override {
        return make_app(room_.store);
    }

    void catch_up();

    ManualRoom& room_;
    std::shared_ptr<EditStats> stats_ = std::make_shared<EditStats>();
};

struct TwoEditors {
    ManualRoom room;
    EditorRig ann{room, "ann"};
    EditorRig bob{room, "bob"};
};

}  // namespace hanji

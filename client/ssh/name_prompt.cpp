#include "client/ssh/name_prompt.hpp"

#include "client/editor/dialogs/dialogs.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"
#include "common/text/unicode.hpp"

namespace hanji::ssh {

LineEditor::Outcome NamePrompt::handle(const InputEvent& event) {
    const auto* press = std::get_if<KeyPress>(&event);
    if (press != nullptr && (press->is_ctrl('q') || press->is_ctrl('c')))
        return LineEditor::Outcome::cancelled;
    return line_.handle(event);
}

std::string NamePrompt::name() const {
    return std::string(trimmed(line_.text()));
}

Surface NamePrompt::render(Size screen, const std::string& objection) const {
    Surface surface(screen);
    const int width = std::min(screen.width - 4, 52);
    const std::string note = !objection.empty() ? editor::sentence(objection) + " Choose another."
                             : is_kept_ ? "The others see it at your cursor. Your key keeps it."
                                        : "The others see it at your cursor. Without an ssh key, "
                                          "you are a new person each time.";
    const std::vector<std::string> lines = wrap(note, width);
    const Rect inside = draw_panel(surface, {width, 3 + static_cast<int>(lines.size())},
                                   "Hanji: " + room_, "Enter joins · Esc leaves");
    surface.write(inside.origin(), "What is your name?", theme::panel_key, inside.right);
    const Rect field{inside.left, inside.top + 1, inside.right, inside.top + 2};
    line_.draw(surface, field, theme::button);
    for (int y = inside.top + 3; const std::string& line : lines) {
        if (y < inside.bottom)
            surface.write({inside.left, y++}, line,
                          objection.empty() ? theme::panel_faint : theme::alarm, inside.right);
    }
    return surface;
}

}  // namespace hanji::ssh

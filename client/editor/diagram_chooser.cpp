#include "client/editor/diagram_chooser.hpp"

#include "client/view/theme.hpp"

namespace hanji::editor {
namespace {

constexpr std::size_t numbered_diagrams = 9;

}  // namespace

DiagramChooser::DiagramChooser(std::string file_name, std::vector<Diagram> diagrams)
    : file_name_(std::move(file_name)), diagrams_(std::move(diagrams)) {
    std::vector<std::string> lines;
    for (const Diagram& diagram : diagrams_) {
        const std::size_t number = lines.size() + 1;
        lines.push_back(fmt::format("{:1}  lines {:<{}}  {}",
                                    number <= numbered_diagrams ? std::to_string(number) : "",
                                    diagram.lines, diagrams_.back().lines.size(), diagram.words));
    }
    lines.emplace_back("W  the whole file");
    list_.set_lines(std::move(lines));
    list_.mark(0);
}

void DiagramChooser::choose(std::size_t index) {
    choice_ = index;
    requests_.quit = true;
}

void DiagramChooser::handle(const InputEvent& event) {
    if (list_.handle(event) || event == InputEvent(KeyPress{key::enter}))
        return choose(list_.marked().value_or(0));
    const auto* press = std::get_if<KeyPress>(&event);
    if (press == nullptr) return;
    if (press->is('w') || press->is('W')) return choose(diagrams_.size());
    if (const std::size_t index = press->code - U'1';
        press->is_text() && index < std::min(diagrams_.size(), numbered_diagrams))
        return choose(index);
    requests_.quit =
        press->is(key::escape) || press->is('q') || press->is_ctrl('q') || press->is_ctrl('c');
}

Surface DiagramChooser::render() {
    Surface surface(screen_);
    const auto [width, height] = screen_;
    const int rows = std::min(static_cast<int>(list_.lines().size()), std::max(height / 3, 1));
    surface.fill({0, 0, width, rows + 1}, Cell(Glyph(), theme::panel));
    surface.write({1, 0},
                  fmt::format("{} has {} diagrams. Edit which?", file_name_, diagrams_.size()),
                  theme::panel.with(Style::bold), width);
    list_.draw(surface, {1, 1, width - 1, rows + 1});

    if (const int marked = list_.marked().value_or(0); marked < std::ssize(diagrams_)) {
        const Canvas& canvas = diagrams_[marked].canvas;
        const Point corner{3, rows + 2};
        for_each_point(canvas.bounds() & (surface.bounds() - corner), [&](Point place) {
            const Cell cell = canvas.shown(place);
            if (!cell.is_right_half()) surface.put(place + corner, cell);
        });
    }
    surface.fill({0, height - 1, width, height}, Cell(Glyph(), theme::bar));
    surface.write({1, height - 1}, "Arrows choose  Enter edits  Esc quits", theme::bar_faint,
                  width);
    return surface;
}

}  // namespace hanji::editor

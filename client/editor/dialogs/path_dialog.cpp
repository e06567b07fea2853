#include "client/editor/dialogs/path_dialog.hpp"

#include <algorithm>

#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"

namespace hanji::editor {
namespace {

constexpr Size panel_size{68, 13};
/// For the switches, the hint or a warning.
constexpr int note_rows = 3;

std::string folder_of(const std::string& name) {
    return name.substr(0, name.rfind('/') + 1);
}

/// Of names that are sorted. It does not end inside a character.
std::string common_start(const Files::Names& names) {
    std::string start(names.front().begin(),
                      std::ranges::mismatch(names.front(), names.back()).in1);
    while (!is_utf8(start)) start.pop_back();
    return start;
}

}  // namespace

bool PathDialog::handle(const InputEvent& event, Context& context) {
    const auto* press = std::get_if<KeyPress>(&event);
    if (finish_work_) return press == nullptr || !press->is(key::escape);
    if (!is_asking()) {
        edit(event, context);
    } else if (press != nullptr) {
        warning_.clear();
        const auto go_on = std::exchange(go_on_, nullptr);
        if (press->is('y') || press->is('Y')) go_on(context);
    }
    return is_open_;
}

void PathDialog::edit(const InputEvent& event, Context& context) {
    completes_when_listed_ = false;
    if (std::holds_alternative<KeyPress>(event)) warning_.clear();
    if (flip_switch(event)) return;
    if (event == InputEvent(KeyPress{key::tab})) return complete();
    if (list_.handle(event)) return enter(context);

    const std::string before = line_.text();
    const auto outcome = line_.handle(event);
    if (outcome == LineEditor::Outcome::cancelled) close();
    if (outcome == LineEditor::Outcome::accepted) return enter(context);
    if (line_.text() != before) refresh();
}

bool PathDialog::flip_switch(const InputEvent& event) {
    const auto* mouse = std::get_if<Mouse>(&event);
    const bool is_prefix = event == InputEvent(KeyPress{'o', modifier::ctrl});
    const unsigned modifiers = std::exchange(follows_prefix_, is_prefix) ? 0 : modifier::alt;
    const auto is_clicked = [&](const Switch& each) {
        const auto button = std::ranges::find(buttons_, each.value, &Button<bool*>::on_click);
        return mouse != nullptr && mouse->action == Mouse::Action::press &&
               button != buttons_.end() && button->area().contains(mouse->place);
    };
    const std::vector<Switch> all = switches(name());
    const auto found = std::ranges::find_if(all, [&](const Switch& each) {
        return is_clicked(each) ||
               event == InputEvent(KeyPress{to_lower(each.label.front()), modifiers});
    });
    if (found != all.end()) *found->value = !*found->value;
    return found != all.end();
}

void PathDialog::enter(Context& context) {
    if (list_.marked()) set_name(name());
    if (!line_.text().empty() && !line_.text().ends_with('/')) accept(line_.text(), context);
}

void PathDialog::complete() {
    if (list_.marked()) return set_name(name());
    completes_when_listed_ = listing_.valid();
    if (const Files::Names names = completions(); !names.empty()) set_name(common_start(names));
}

void PathDialog::set_name(std::string name) {
    line_.set_text(std::move(name));
    refresh();
}

std::string PathDialog::name() const {
    return list_.marked() ? list_.lines()[*list_.marked()] : line_.text();
}

Files::Names PathDialog::completions() const {
    const std::string folder = folder_of(line_.text());
    const std::string start = line_.text().substr(folder.size());
    Files::Names names;
    for (const std::string& entry : listed_) {
        if (entry.starts_with(start) && (!start.empty() || !entry.starts_with('.')))
            names.push_back(folder + entry);
    }
    return names;
}

void PathDialog::refresh() {
    if (std::string folder = folder_of(line_.text()); folder != folder_) {
        listed_.clear();
        listing_ = files_.list(folder);
        folder_ = std::move(folder);
    }
    Files::Names names;
    std::ranges::copy_if(suggested_, std::back_inserter(names), [&](const std::string& each) {
        return each.find(line_.text()) != std::string::npos;
    });
    for (std::string& each : completions()) {
        if (std::ranges::count(suggested_, each) == 0) names.push_back(std::move(each));
    }
    std::erase(names, line_.text());
    list_.set_lines(std::move(names));
}

void PathDialog::suggest(Files::Names names) {
    suggested_ = std::move(names);
}

void PathDialog::ask(std::string question, std::function<void(Context&)> go_on) {
    warning_ = std::move(question);
    go_on_ = std::move(go_on);
}

bool PathDialog::update(Context& context) {
    const bool has_suggestions = is_ready(suggesting_);
    const bool has_listing = is_ready(listing_);
    if (has_suggestions) suggest(suggesting_.get().value_or(Files::Names()));
    // A folder that cannot be read has nothing to complete with.
    if (has_listing) listed_ = listing_.get().value_or(Files::Names());
    if (has_suggestions || has_listing || !folder_) {
        const std::string marked = list_.marked() ? name() : "";
        refresh();
        const auto again = std::ranges::find(list_.lines(), marked);
        if (again != list_.lines().end())
            list_.mark(static_cast<int>(again - list_.lines().begin()));
    }
    if (has_listing && completes_when_listed_) complete();
    if (auto finish = std::exchange(finish_work_, nullptr); finish && !finish(context))
        finish_work_ = std::move(finish);
    return is_open_;
}

void PathDialog::draw(Surface& surface, const Context& /*context*/) {
    const Rect inside = draw_panel(surface, panel_size, title_,
                                   is_asking() ? "Y goes on · any other key goes back"
                                   : warning_.empty() && !switches(name()).empty()
                                       ? "Without Alt: Ctrl-O and the letter · Esc closes"
                                       : "Tab completes · ↑↓ choose · Esc closes");
    if (inside.height() <= note_rows || inside.width() < 3) return;
    const Rect notes{inside.left, inside.bottom - note_rows, inside.right, inside.bottom};
    const Rect input = Rect::at(inside.origin(), {inside.width(), 1});
    line_.draw(surface, input, theme::button);
    list_.draw(surface, {inside.left, inside.top + 1, inside.right, notes.top});

    buttons_.clear();
    const bool shows_hint = warning_.empty() && !finish_work_;
    if (shows_hint && !switches(name()).empty()) return draw_switches(surface, notes);
    const auto lines = wrap(finish_work_ ? "Working…"
                            : shows_hint ? hint_
                                         : warning_,
                            notes.width());
    const int count = std::min(note_rows, static_cast<int>(lines.size()));
    for (int row = 0; row < count; ++row) {
        surface.write({notes.left, notes.bottom - count + row}, lines[row],
                      warning_.empty() ? theme::panel_faint : theme::alarm, notes.right);
    }
}

void PathDialog::draw_switches(Surface& surface, Rect area) {
    Point next = area.origin();
    for (const Switch& each : switches(name())) {
        const std::string text = fmt::format("[{}] {} (Alt-{})", *each.value ? 'x' : ' ',
                                             each.label, each.label.front());
        const bool is_wide = area.width() == panel_size.width;
        const std::string shown = is_wide ? text : text.substr(0, text.rfind(" ("));
        if (next.x > area.left && next.x + text_width(shown) > area.right)
            next = {area.left, next.y + 1};
        buttons_.push_back({next, shown, theme::panel, each.value, /*key_column=*/4});
        buttons_.back().draw(surface);
        next.x = buttons_.back().area().right + 2;
    }
}

}  // namespace hanji::editor

// The menu: every action with its keys, to search and to click.

#include <map>

#include <fmt/ranges.h>

#include "client/editor/context.hpp"
#include "client/editor/dialogs/choice_list.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/view/button.hpp"
#include "client/view/line_editor.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"
#include "common/script/scanner.hpp"

namespace hanji::editor {
namespace {

struct ListedAction {
    const ActionGroup* group;
    const Action* action;
    std::string keys;
};

/// Without regard to case, or to the spelling of colour.
std::string searchable(std::string_view text) {
    std::string plain = ascii_lower(text);
    for (std::size_t at = 0; (at = plain.find("colou", at)) != std::string::npos;)
        plain.erase(at + 4, 1);
    return plain;
}

/// Lower is better. Nothing unless every word of the query is found.
std::optional<int> rank_of(const ListedAction& listed, const std::string& query) {
    const auto has_all_words = [&](const std::string& text) {
        for (Scanner words(query); !words.at_end();) {
            if (text.find(words.word()) == std::string::npos) return false;
        }
        return true;
    };
    const std::string name = searchable(listed.action->name);
    const std::string summary = searchable(listed.action->summary);
    const std::string rest = searchable(fmt::format("{} {}", listed.keys, listed.group->title));
    const std::array from_best = {name == query,
                                  summary.starts_with(query + ' ') || name.starts_with(query + '-'),
                                  summary.starts_with(query) || name.starts_with(query),
                                  has_all_words(fmt::format("{} {}", name, summary)),
                                  has_all_words(fmt::format("{} {} {}", name, summary, rest))};
    const auto* best = std::ranges::find(from_best, true);
    return best != from_best.end() ? std::optional(static_cast<int>(best - from_best.begin()))
                                   : std::nullopt;
}

class ActionList : public Dialog {
public:
    ActionList(const Keymap& keymap, std::function<void(const Action&)> run)
        : run_(std::move(run)) {
        for (const ActionGroup& group : action_groups()) {
            for (const Action& action : group.actions) {
                if (action.name == "menu" || keymap.is_withheld(action.name)) continue;
                all_.push_back({&group, &action,
                                fmt::to_string(fmt::join(keymap.keys_of(action.name), "  "))});
            }
        }
        search();
    }

    bool handle(const InputEvent& event, Context& context) override {
        if (list_.handle(event)) return run_marked();
        if (const auto* mouse = std::get_if<Mouse>(&event))
            return mouse->action != Mouse::Action::press || click(mouse->place);
        if (const auto* press = std::get_if<KeyPress>(&event)) {
            if (press->code == key::tab) step_group(press->modifiers == 0 ? 1 : -1);
            if (context.options().keymap.action_of(*press) == find_action("menu")) return false;
        }
        const std::string before = query_.text();
        const auto outcome = query_.handle(event);
        if (outcome == LineEditor::Outcome::accepted) return run_marked();
        if (query_.text() != before) search();
        return outcome == LineEditor::Outcome::editing;
    }

    void draw(Surface& surface, const Context& /*context*/) override {
        constexpr Size size{72, 22};
        constexpr int least_height_for_groups = 16;
        inside_ = draw_panel(surface, size, "Menu",
                             "Enter or a click runs · Tab: next group · Esc closes");
        if (inside_.height() < 2 || inside_.width() < 3) return;
        const Rect input = Rect::at(inside_.origin(), {inside_.width(), 1});
        query_.draw(surface, input, theme::button);
        if (query_.text().empty())
            surface.write(input.origin(), " Type to search", theme::button.with(Style::dim),
                          input.right);

        group_buttons_.clear();
        const bool has_groups = inside_.height() >= least_height_for_groups;
        const int top = has_groups ? draw_groups(surface) + 1 : input.bottom;
        list_.draw(surface, {inside_.left, top, inside_.right, inside_.bottom});
        if (found_.empty())
            surface.write({inside_.left + 2, top}, "No action has these words", theme::panel_faint,
                          inside_.right);
    }

private:
    const ListedAction* marked() const {
        return list_.marked() ? found_[*list_.marked()] : nullptr;
    }

    void search() {
        const std::string query = searchable(trimmed(query_.text()));
        std::multimap<int, const ListedAction*> ranked;
        for (const ListedAction& listed : all_) {
            if (const auto rank = query.empty() ? 0 : rank_of(listed, query))
                ranked.emplace(*rank, &listed);
        }
        found_.clear();
        std::vector<std::string> summaries;
        std::vector<std::string> keys;
        for (const auto& [rank, listed] : ranked) {
            found_.push_back(listed);
            summaries.emplace_back(listed->action->summary);
            keys.push_back(listed->keys);
        }
        list_.set_lines(std::move(summaries), std::move(keys));
        list_.mark(0);
    }

    /// Returns whether the dialog stays open.
    bool run_marked() const {
        if (marked() != nullptr) run_(*marked()->action);
        return marked() == nullptr;
    }

    void go_to(const ActionGroup& group) {
        query_.set_text({});
        search();
        const auto first = std::ranges::find(all_, &group, &ListedAction::group);
        list_.mark_at_top(static_cast<int>(first - all_.begin()));
    }

    void step_group(int step) {
        const auto groups = action_groups();
        const auto present = marked() != nullptr ? marked()->group - groups.data() : 0;
        go_to(groups[(present + step + std::ssize(groups)) % std::ssize(groups)]);
    }

    /// Returns whether the dialog stays open.
    bool click(Point place) {
        for (const auto& button : group_buttons_) {
            if (button.area().contains(place)) go_to(*button.on_click);
        }
        return inside_.grown(2, 1).contains(place);
    }

    /// Returns the row below them.
    int draw_groups(Surface& surface) {
        Point next = inside_.origin() + Point{0, 1};
        for (const ActionGroup& group : action_groups()) {
            if (next.x + text_width(group.title) > inside_.right) next = {inside_.left, next.y + 1};
            const bool is_present = marked() != nullptr && marked()->group == &group;
            group_buttons_.push_back(
                {next, std::string(group.title),
                 is_present ? theme::panel_key.with(Style::underline) : theme::panel_faint,
                 &group});
            group_buttons_.back().draw(surface);
            next.x = group_buttons_.back().area().right + 2;
        }
        return next.y + 1;
    }

    std::function<void(const Action&)> run_;
    std::vector<ListedAction> all_;
    /// Those of `all_` that the list shows, in its order.
    std::vector<const ListedAction*> found_;
    LineEditor query_;
    ChoiceList list_;
    // Where it was drawn last.
    Rect inside_;
    std::vector<Button<const ActionGroup*>> group_buttons_;
};

}  // namespace

void open_action_list(Context& context, std::function<void(const Action&)> run) {
    context.dialog.open(std::make_unique<ActionList>(context.options().keymap, std::move(run)));
}

}  // namespace hanji::editor

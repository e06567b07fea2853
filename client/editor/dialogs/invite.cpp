#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"

namespace hanji::editor {
namespace {

/// Without a frame, so that the terminal's own selection takes nothing but what is to be sent.
class InviteDialog : public Dialog {
public:
    explicit InviteDialog(std::vector<WayIn> ways) : ways_(std::move(ways)) {}

    bool handle(const InputEvent& event, Context& context) override {
        const auto* press = std::get_if<KeyPress>(&event);
        if (press != nullptr && press->is(key::tab) && ways_.size() > 1) {
            copied_ = (copied_ + 1) % ways_.size();
            context.requests.clipboard = ways_[copied_].text;
            return true;
        }
        if (press != nullptr && press->is_text()) context.typing.type(press->code);
        return press == nullptr;
    }

    void draw(Surface& surface, const Context& context) override {
        const int width = surface.size().width;
        std::vector<std::pair<std::string, Style>> lines;
        const auto add = [&](std::string_view text, Style style) {
            for (std::string& line : wrap(text, width)) lines.emplace_back(std::move(line), style);
        };
        for (const WayIn& way : ways_) {
            add(way.explanation, theme::panel);
            add(way.text,
                &way == &ways_[copied_] ? theme::panel_key : theme::panel.with(Style::bold));
        }
        add(ways_.size() > 1
                ? "The yellow one is on your clipboard if the terminal allows; else select it with "
                  "Shift held. Tab copies the next, and any other key closes this."
                : "It is on your clipboard if the terminal allows; else select it with Shift held. "
                  "Any key closes this.",
            theme::panel_faint);
        int y = std::max(0, context.bars_top() - static_cast<int>(lines.size()));
        for (const auto& [text, style] : lines) {
            surface.fill({0, y, width, y + 1}, Cell(Glyph(), theme::panel));
            surface.write({0, y++}, text, style);
        }
    }

private:
    std::vector<WayIn> ways_;
    std::size_t copied_ = 0;
};

}  // namespace

void open_invite(Context& context, const std::string& invite) {
    const auto& other_ways_in = context.options().other_ways_in;
    std::vector<WayIn> ways = other_ways_in ? other_ways_in(invite) : std::vector<WayIn>();
    ways.push_back({"Your friend runs hanji join with this invite:", invite});
    context.requests.clipboard = ways.front().text;
    context.dialog.open(std::make_unique<InviteDialog>(std::move(ways)));
}

}  // namespace hanji::editor

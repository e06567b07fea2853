// Going to words, or to a place.

#include <algorithm>

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/dialogs/question.hpp"
#include "common/canvas/find.hpp"
#include "common/script/scanner.hpp"

namespace hanji::editor {
namespace {

void show(Context& context, Rect area) {
    context.cursor.viewport().centre_if_hidden(area.last());
    context.move_to(area.origin());
}

class Find : public Dialog {
public:
    explicit Find(Point origin) : origin_(origin) {}

    bool handle(const InputEvent& event, Context& context) override {
        const auto* press = std::get_if<KeyPress>(&event);
        if (const int step = press != nullptr ? step_of(*press, context) : 0; step != 0) {
            go_to(present_ + step, context);
            return true;
        }
        const std::string before = line_.text();
        const auto outcome = line_.handle(event);
        if (outcome == LineEditor::Outcome::cancelled) show(context, Rect::at(origin_));
        if (outcome != LineEditor::Outcome::editing) {
            context.deselect();
            return false;
        }
        if (line_.text() == before) return true;
        matches_ = find_words(context.picture(), line_.text(), LetterCase::any);
        go_to(std::ranges::lower_bound(matches_, origin_, {}, &Rect::origin) - matches_.begin(),
              context);
        return true;
    }

    void draw(Surface& surface, const Context& /*context*/) override {
        const std::string count = !matches_.empty()
                                      ? fmt::format("{} of {}. ", present_ + 1, matches_.size())
                                  : line_.text().empty() ? ""
                                                         : "Not found. ";
        draw_question(surface, "Find:", line_,
                      count + "Up and Down go to the others, Enter stays, Esc goes back");
    }

private:
    static int step_of(KeyPress press, const Context& context) {
        if (press.is(key::up)) return -1;
        const bool is_own_key =
            context.options().keymap.action_of(press) == find_action("find-words");
        return press.is(key::down) || press.is(key::tab) || is_own_key ? 1 : 0;
    }

    void go_to(std::ptrdiff_t index, Context& context) {
        context.deselect();
        if (matches_.empty()) return;
        present_ = (index + std::ssize(matches_)) % std::ssize(matches_);
        show(context, matches_[present_]);
        context.selection.select(matches_[present_]);
    }

    Point origin_;
    LineEditor line_;
    std::vector<Rect> matches_;
    std::ptrdiff_t present_ = 0;
};

Result<Point> parse_place(std::string text, Point cursor) {
    std::ranges::replace(text, ',', ' ');
    Scanner words(text);
    HANJI_ASSIGN(const int first, words.number("X"));
    if (words.at_end()) return Point{cursor.x, first - 1};
    HANJI_ASSIGN(const int second, words.number("Y"));
    return Point{first - 1, second - 1};
}

}  // namespace

void open_find(Context& context) {
    context.dialog.open(std::make_unique<Find>(context.cursor.place()));
}

void open_go_to(Context& context) {
    open_question(context, "Go to X,Y or a row", {}, [](Context& asked, const std::string& answer) {
        const auto place = parse_place(answer, asked.cursor.place());
        if (!place) return asked.notices.warn(place.error().message);
        asked.deselect();
        show(asked, Rect::at(asked.canvas().bounds().nearest(*place)));
    });
}

}  // namespace hanji::editor

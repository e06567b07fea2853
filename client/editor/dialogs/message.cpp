#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/view/widgets.hpp"

namespace hanji::editor {
namespace {

class MessageDialog : public Dialog {
public:
    MessageDialog(std::string title, std::vector<std::string> paragraphs)
        : title_(std::move(title)), paragraphs_(std::move(paragraphs)) {}

    bool handle(const InputEvent& event, Context& /*context*/) override {
        return event != InputEvent(KeyPress{key::enter}) &&
               event != InputEvent(KeyPress{key::escape});
    }

    void draw(Surface& surface, const Context& /*context*/) override {
        const int width = message_width(surface);
        std::vector<std::string> lines;
        for (const std::string& paragraph : paragraphs_) {
            if (!lines.empty()) lines.emplace_back();
            std::ranges::move(wrap(paragraph, width), std::back_inserter(lines));
        }
        draw_message(surface, lines, title_, "Enter closes");
    }

private:
    std::string title_;
    std::vector<std::string> paragraphs_;
};

}  // namespace

void open_message(Context& context, std::string title, std::vector<std::string> paragraphs) {
    context.dialog.open(std::make_unique<MessageDialog>(std::move(title), std::move(paragraphs)));
}

std::string sentence(std::string words) {
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z')
        words[0] = static_cast<char>(words[0] - 'a' + 'A');
    return words + '.';
}

}  // namespace hanji::editor

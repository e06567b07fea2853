#include "client/editor/dialogs/prompt.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "client/editor/context.hpp"
#include "client/editor/dialogs/question.hpp"
#include "client/editor/workspace.hpp"
#include "common/base/overloaded.hpp"
#include "common/drawing/table.hpp"
#include "common/script/parser.hpp"
#include "common/script/scanner.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

std::vector<std::string> first_words() {
    std::vector<std::string> words;
    for (const WordHelp& help : script_words()) words.emplace_back(help.word);
    for (const ActionGroup& group : action_groups()) {
        for (const Action& action : group.actions) words.emplace_back(action.name);
    }
    return words;
}

std::vector<std::string> words_after(Scanner before) {
    const std::string verb = ascii_lower(before.word());
    std::size_t index = 0;
    for (; !before.at_end(); ++index) before.word();
    if (verb == "mirror" && index == 0) return {"off", "across", "down", "both"};
    if (verb == "paint" && index == 0) return {"all", "fg", "bg"};

    std::vector<std::string> words;
    const CommandSpec* spec = find_command(verb);
    if (spec != nullptr && index < spec->parameters.size())
        words.assign(spec->parameters[index].choices.begin(),
                     spec->parameters[index].choices.end());
    if ((verb == "layer" || verb == "frame") && index == 0) words.emplace_back("use");
    if (verb == "colour" || verb == "color") {
        constexpr int named_colours = 16;
        words.push_back(Colour().name());
        for (int colour = 0; colour < named_colours; ++colour)
            words.push_back(Colour::indexed(colour).name());
    }
    return words;
}

/// The words that may stand where the last word of `line` is, and start as it does.
std::vector<std::string> completions(std::string_view line) {
    const std::size_t start = line.find_last_of(' ') + 1;
    const std::string_view before = line.substr(0, start);
    std::vector<std::string> words =
        trimmed(before).empty() ? first_words() : words_after(Scanner(before));
    std::erase_if(words, [&](const std::string& word) {
        return word.empty() || !word.starts_with(line.substr(start));
    });
    std::ranges::sort(words);
    words.erase(std::unique(words.begin(), words.end()), words.end());
    return words;
}

void complete(LineEditor& line) {
    const std::vector<std::string> words = completions(line.text());
    if (words.empty()) return;
    const auto shared_end = std::ranges::mismatch(words.front(), words.back()).in1;
    line.set_text(line.text().substr(0, line.text().find_last_of(' ') + 1) +
                  std::string(words.front().begin(), shared_end) + (words.size() == 1 ? " " : ""));
}

std::string hint_for(std::string_view line) {
    if (trimmed(line).empty())
        return "A script command or an action. Tab completes, Up recalls, Esc closes";
    const std::string_view verb = Scanner(line).word();
    const auto words = completions(line);
    const auto help = std::ranges::find(script_words(), verb, &WordHelp::word);
    if (help != script_words().end() &&
        (words.size() <= 1 || line.find(' ') == std::string_view::npos)) {
        return fmt::format("{}: {}", help->usage, help->summary);
    }
    if (const Action* action = find_action(verb); action != nullptr && words.size() <= 1)
        return std::string(action->summary);
    return fmt::to_string(fmt::join(words, "  "));
}

}  // namespace

class Prompt::Open : public Dialog {
public:
    explicit Open(Prompt& prompt) : prompt_(prompt) {}

    bool handle(const InputEvent& event, Context& /*context*/) override {
        if (event == InputEvent(KeyPress{key::tab})) complete(prompt_.line_);
        const auto outcome = prompt_.line_.handle(event);
        if (outcome == LineEditor::Outcome::accepted) prompt_.run(prompt_.line_.take());
        if (outcome == LineEditor::Outcome::cancelled) prompt_.line_.set_text({});
        return outcome == LineEditor::Outcome::editing;
    }

    void draw(Surface& surface, const Context& /*context*/) override {
        draw_question(surface, ">", prompt_.line_, hint_for(prompt_.line_.text()));
    }

private:
    Prompt& prompt_;
};

void Prompt::open() {
    context_.dialog.open(std::make_unique<Open>(*this));
}

void Prompt::open_to_resize() {
    const Size size = context_.canvas().size();
    open_with(fmt::format("resize {} {}", size.width, size.height));
}

void Prompt::open_with(const std::string& line) {
    line_.set_text(line);
    open();
}

void Prompt::run(std::string_view line) {
    auto statement = parse_line(line);
    if (statement) return carry_out(*statement);
    if (const Action* action = find_action(ascii_lower(trimmed(line)))) return run_action_(*action);
    context_.notices.warn(statement.error().message);
}

void Prompt::use_brushes(const BrushLine& line) {
    auto command = context_.brushes.carry_out(
        line, {context_.pen.style, [&] { return context_.canvas(); }, workspace_.fonts()});
    if (!command) return context_.notices.warn(command.error().message);
    if (std::holds_alternative<directive::Grab>(line)) context_.pen.uses_stamp = true;
    if (*command) context_.send(**std::move(command));
}

void Prompt::carry_out(Statement& statement) {
    Style& style = context_.pen.style;
    const Overloaded carry{
        [](directive::Nothing) {},
        [&](Command& command) {
            command.pen = style;
            context_.send(context_.brushes.brushed(std::move(command)));
        },
        [&](const BrushLine& line) { use_brushes(line); },
        [&](Query& query) { workspace_.ask(std::move(query), context_.studio.plane()); },
        [&](const directive::Use& line) {
            Studio& studio = context_.studio;
            if (const auto used =
                    line.layer ? studio.use_layer(*line.layer) : studio.use_frame(line.frame);
                !used)
                context_.notices.warn(used.error().message);
        },
        [&](directive::SetPen pen) { style = {pen.foreground, pen.background, style.attributes}; },
        [&](directive::Begin) {
            if (!context_.begin_step())
                context_.notices.warn("steps do not nest; end the open one first");
        },
        [&](directive::End) {
            if (!context_.end_step()) context_.notices.warn("end without begin");
        },
        [&](directive::Sleep) { context_.notices.warn("sleep is for scripts"); },
        [&](directive::Exit) { run_action_(*find_action("quit")); }};
    std::visit(carry, statement);
}

}  // namespace hanji::editor

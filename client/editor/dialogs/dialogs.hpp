#pragma once

#include <functional>
#include <string>
#include <vector>

// The dialogs that keep nothing once they are closed.
namespace hanji::editor {

class Context;
class Workspace;
struct Action;

void open_help(Context& context);
/// Every action with its keys, to search and to click.
void open_action_list(Context& context, std::function<void(const Action&)> run);
void open_text(Context& context, std::string title, std::vector<std::string> lines);
/// For what must not be missed. Only Enter or Esc closes it, so that typing on does not.
void open_message(Context& context, std::string title, std::vector<std::string> paragraphs);
/// An error's words, with a capital and a full stop.
std::string sentence(std::string words);
/// Asks for one line, which starts as `text`.
void open_question(Context& context, std::string title, std::string text,
                   std::function<void(Context&, const std::string&)> take_answer);
struct Choice {
    /// Its first letter is its key.
    std::string label;
    std::function<void(Context&)> run;
    /// Enter chooses it too.
    bool is_usual = false;
};
void open_choices(Context& context, std::string title, std::vector<Choice> choices);
/// The arrows resize the box, for a terminal that does not report Shift with them.
void open_resizing(Context& context);
void open_find(Context& context);
void open_go_to(Context& context);
void open_overview(Context& context);
void open_invite(Context& context, const std::string& invite);

void open_properties(Context& context, std::vector<std::string> font_names);

void open_colour_picker(Context& context);
void open_brush_chooser(Context& context);

void open_player(Context& context, Workspace& workspace);

}  // namespace hanji::editor

#pragma once

#include <string>
#include <vector>

// The dialogs that keep nothing once they are closed.
namespace hanji::editor {

class Context;
class Workspace;

void open_help(Context& context);
void open_text(Context& context, std::string title, std::vector<std::string> lines);
/// For what must not be missed. Only Enter or Esc closes it, so that typing on does not.
void open_message(Context& context, std::string title, std::vector<std::string> paragraphs);
/// An error's words, with a capital and a full stop.
std::string sentence(std::string words);
void open_invite(Context& context, const std::string& invite);

void open_colour_picker(Context& context);
void open_brush_chooser(Context& context);

void open_player(Context& context, Workspace& workspace);

}  // namespace hanji::editor

#pragma once

#include <functional>

#include "client/view/line_editor.hpp"
#include "common/script/statement.hpp"

namespace hanji::editor {

class Context;
class Workspace;
struct Action;

/// Takes a line of the script language, or the name of an action. It remembers earlier lines.
class Prompt {
public:
    Prompt(Context& context, Workspace& workspace, std::function<void(const Action&)> run_action)
        : context_(context), workspace_(workspace), run_action_(std::move(run_action)) {}

    void open();
    /// Opens with a line filled in, for the user to change.
    void open_with(const std::string& line);
    /// Opens with a `resize` command for the present size.
    void open_to_resize();
    /// As if the line had been typed.
    void run(std::string_view line);

private:
    class Open;

    void carry_out(Statement& statement);
    void use_brushes(const BrushLine& line);

    Context& context_;
    Workspace& workspace_;
    std::function<void(const Action&)> run_action_;
    LineEditor line_;
};

}  // namespace hanji::editor

#pragma once

#include <string>

namespace hanji::editor {

class Context;
class Workspace;

/// Asks for words and a FIGlet font, and shows the letters at the cursor meanwhile. They then float
/// like a paste. It remembers the last font.
class Lettering {
public:
    Lettering(Context& context, Workspace& workspace) : context_(context), workspace_(workspace) {}

    void open();

private:
    class Open;

    Context& context_;
    Workspace& workspace_;
    std::string font_ = "standard";
};

}  // namespace hanji::editor

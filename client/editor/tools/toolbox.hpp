#pragma once

#include <optional>
#include <vector>

#include "client/editor/tools/table.hpp"

namespace hanji::editor {

/// The settings that several tools have in common.
struct ShapeSettings {
    /// Without one, a line takes the style of what it touches.
    std::optional<LineStyle> line_style;
    bool filled = false;
};

/// One of each tool, and which is in use. Tools are numbered as in their table.
class Toolbox {
public:
    explicit Toolbox(Context& context);

    Tool& present() const { return *tools_[present_]; }
    std::size_t present_index() const { return present_; }
    /// With the text tool, Enter starts a row and the mouse selects.
    bool is_text() const { return present_ == 0; }

    /// Ends any gesture and selection.
    void choose(std::size_t index);
    void choose_by_key(std::size_t index);
    /// A click on the tool in use changes its setting.
    void choose_by_click(std::size_t index);
    void return_to_text();
    void return_to_previous() { present_ = previous_; }

    /// Uses the present tool at the cursor.
    void use(Trigger trigger);

    ShapeSettings& shape_settings() { return shape_settings_; }

private:
    Context& context_;
    ShapeSettings shape_settings_;
    std::vector<std::unique_ptr<Tool>> tools_;
    std::size_t present_ = 0;
    std::size_t previous_ = 0;
};

}  // namespace hanji::editor

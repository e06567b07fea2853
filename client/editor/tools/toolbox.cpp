#include "client/editor/tools/toolbox.hpp"

#include "client/editor/context.hpp"

namespace hanji::editor {

Toolbox::Toolbox(Context& context) : context_(context) {
    for (const ToolSpec& spec : tool_table()) tools_.push_back(spec.make(context, *this));
}

void Toolbox::choose(std::size_t index) {
    context_.gesture.finish();
    present().deselected();
    if (index != present_) previous_ = std::exchange(present_, index);
    context_.deselect();
    context_.typing.end_run();
    context_.notices.clear();
}

void Toolbox::choose_by_key(std::size_t index) {
    if (context_.selection && tools_[index]->apply_to_selection()) return;
    choose(index);
    present().chosen_by_key();
}

void Toolbox::choose_by_click(std::size_t index) {
    if (index == present_) return present().next_option();
    choose(index);
}

void Toolbox::return_to_text() {
    present().deselected();
    present_ = 0;
}

void Toolbox::use(Trigger trigger) {
    context_.typing.end_run();
    context_.deselect();
    present().use(trigger);
}

}  // namespace hanji::editor

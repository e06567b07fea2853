// Runs a command through the function that the command table has for it.

#include "common/drawing/brushwork.hpp"
#include "common/drawing/table.hpp"

namespace hanji {
namespace {

/// Where a block from another layer has nothing, it has this canvas's blank.
Command with_own_blanks(Command command, const Canvas& canvas) {
    const auto own = [&](const Cell& cell) { return cell.is_empty() ? canvas.blank() : cell; };
    Canvas block = command.block->transformed(own);
    block.apply(Diff{.blank = own(block.blank())});
    command.block = std::make_shared<const Canvas>(std::move(block));
    return command;
}

Result<Edit> run(const CommandSpec& spec, const Canvas& canvas, const Command& command) {
    if (const auto* plain = std::get_if<CommandSpec::Draw>(&spec.function)) {
        // Bind a reference and build in place: each extra move of a Diff slows small edits.
        HANJI_ASSIGN(auto&& diff, command.brush == Brush{}
                                      ? (*plain)(canvas, command)
                                      : draw_with_brush(*plain, canvas, command));
        return Result<Edit>(tl::in_place, std::move(diff));
    }
    HANJI_ASSIGN(Edit edit, std::get<CommandSpec::Rearrange>(spec.function)(canvas, command));
    if (edit.rearrangement && command.hints.anchor)
        edit.rearrangement->stages[0].is_optional = true;
    return edit;
}

Result<Edit> grow_and_run(const CommandSpec& spec, const Canvas& canvas, const Command& command) {
    const Size size = canvas.size() | command.hints.grow_to;
    // The commands that set the size themselves would undo the growth.
    const bool sets_size = spec.reach == Reach::room || command.verb == Verb::insert;
    if (size == canvas.size() || sets_size || canvas.is_letter_canvas())
        return run(spec, canvas, command);

    HANJI_TRY(canvas_size(size.width, size.height));
    Canvas grown = canvas;
    grown.resize(size);
    HANJI_ASSIGN(Edit edit, run(spec, grown, command));
    if (!edit.rearrangement) edit.rearrangement = std::make_shared<Rearrangement>();
    edit.diff.size = edit.diff.size.value_or(size);
    edit.rearrangement->at_least = edit.rearrangement->at_least | command.hints.grow_to;
    return edit;
}

}  // namespace

Result<Edit> edit_of(const Canvas& canvas, const Command& command) {
    HANJI_TRY(check_arguments(command));
    const CommandSpec& spec = *find_command(command.verb);
    if (!spec.draws()) return fail("{} draws nothing by itself", spec.word);
    if (command.block) return grow_and_run(spec, canvas, with_own_blanks(command, canvas));
    return grow_and_run(spec, canvas, command);
}

Result<Diff> draw(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(auto&& edit, edit_of(canvas, command));
    return std::move(edit.diff);
}

}  // namespace hanji

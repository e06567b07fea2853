#include "common/artwork/plane_choice.hpp"

#include "common/artwork/commands.hpp"

namespace hanji {
namespace {

template <class Item>
void keep_up_with(const std::vector<Item>& items, std::uint32_t added,
                  std::optional<std::uint32_t>& chosen, std::size_t& index) {
    if (added != 0 && std::ranges::count(items, added, &Item::id) > 0) chosen = added;
    if (!chosen) return;
    const auto found = std::ranges::find(items, *chosen, &Item::id);
    index = found != items.end() ? found - items.begin()
                                 : std::clamp<std::size_t>(index, 1, items.size()) - 1;
    chosen = items[index].id;
}

}  // namespace

PlaneId PlaneChoice::plane(const Structure& structure) const {
    const Layer* layer = chosen_.layer ? structure.layer(*chosen_.layer) : nullptr;
    if (layer == nullptr) layer = structure.default_layer().value_or(&structure.layers.back());
    return {layer->id, frame_for(structure, chosen_).value_or(structure.frames.data())->id};
}

void PlaneChoice::choose(const Structure& structure, PlaneId plane) {
    chosen_ = {plane.layer, plane.frame};
    keep_up(structure);
}

Result<> PlaneChoice::use_layer(const Structure& structure, std::string_view name) {
    HANJI_ASSIGN(const Layer* layer, structure.layer_named(name));
    chosen_.layer = layer->id;
    keep_up(structure);
    return {};
}

Result<> PlaneChoice::use_frame(const Structure& structure, int number) {
    HANJI_ASSIGN(const Frame* frame, structure.frame_numbered(number));
    chosen_.frame = frame->id;
    keep_up(structure);
    return {};
}

void PlaneChoice::aim(Command& command) const {
    if (command.verb == Verb::say || command.verb == Verb::mark) return;
    Destination& destination = command.destination;
    if (!destination.layer) destination.layer = chosen_.layer;
    if (!destination.frame) destination.frame = chosen_.frame;
}

bool PlaneChoice::may_be_changed_by(const Command& command) const {
    constexpr std::array may_remove = {Verb::undo,   Verb::redo,       Verb::restore,
                                       Verb::revert, Verb::new_canvas, Verb::new_letter_canvas};
    return command.verb == Verb::layer || command.verb == Verb::frame ||
           (chosen_ != Destination{} && std::ranges::count(may_remove, command.verb) > 0);
}

void PlaneChoice::expect(Command& command, const Artwork& artwork, std::uint64_t seed) {
    // No choice means the first frame. Choose it by id, so that the choice follows if it moves.
    if (command.verb == Verb::frame && !chosen_.frame)
        std::ignore = use_frame(artwork.structure(), 1);
    if (adds_layer_or_frame(command) && command.destination.new_id == 0)
        added_ = command.destination.new_id = unused_id(artwork, seed);
}

void PlaneChoice::keep_up(const Structure& structure) {
    keep_up_with(structure.layers, added_, chosen_.layer, layer_index_);
    keep_up_with(structure.frames, added_, chosen_.frame, frame_index_);
    added_ = 0;
}

}  // namespace hanji

#include "common/artwork/structure_commands.hpp"

#include "common/artwork/commands.hpp"
#include "common/artwork/overlaying.hpp"

namespace hanji {
namespace {

template <class Item>
void move_item(std::vector<Item>& items, std::size_t from, std::size_t to) {
    const Item item = items[from];
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(from));
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(to), item);
}

Result<ArtworkChange> checked_restructuring(const Artwork& artwork, const Structure& wanted) {
    HANJI_TRY(wanted.check(artwork.size()));
    return restructuring(artwork, wanted);
}

Result<std::uint32_t> new_id(const Artwork& artwork, const Command& command) {
    const std::uint32_t id = command.destination.new_id;
    if (id == 0) return unused_id(artwork, /*seed=*/0);
    if (!is_unused(artwork, id)) return fail("the id {} is taken; try again", id);
    return id;
}

Result<> check_new_name(const Structure& structure, const std::string& name, const Layer* own) {
    HANJI_TRY(check_layer_name(name));
    if (const auto other = structure.layer_named(name); other && *other != own)
        return fail("there is a layer {} already", (*other)->name);
    return {};
}

/// Undo can leave two layers with one name. The destination's id then tells which is meant.
Result<const Layer*> layer_for(const Structure& structure, const Command& command) {
    const auto& id = command.destination.layer;
    if (command.choice<LayerAction>(0) == LayerAction::name)
        return id ? structure.layer_with(*id) : structure.default_layer();
    const Layer* present = id ? structure.layer(*id) : nullptr;
    return present != nullptr && present->name == command.text
               ? present
               : structure.layer_named(command.text);
}

Result<ArtworkChange> merge_down(const Artwork& artwork, std::size_t index) {
    Structure wanted = artwork.structure();
    const Layer upper = wanted.layers[index];
    if (index == 0) return fail("there is no layer below {}", upper.name);
    const Layer lower = wanted.layers[index - 1];
    HANJI_TRY(upper.check_unlocked());
    HANJI_TRY(lower.check_unlocked());
    if (upper.is_reference != lower.is_reference)
        return fail("{} is a reference", upper.is_reference ? upper.name : lower.name);
    if (upper.is_hidden != lower.is_hidden)
        return fail("{} is hidden; show it first", upper.is_hidden ? upper.name : lower.name);

    std::erase(wanted.layers, upper);
    ArtworkChange change = restructuring(artwork, wanted);
    for (const auto& [id, plane] : artwork.stored_planes()) {
        if (id.layer != upper.id) continue;
        const Canvas before = artwork.plane({lower.id, id.frame});
        Canvas merged = before;
        lay_over(plane, merged);
        add_edit(change, {lower.id, id.frame}, {difference(before, merged)});
    }
    return change;
}

Result<ArtworkChange> add_frame(const Artwork& artwork, const Command& command, Frame present) {
    Structure wanted = artwork.structure();
    HANJI_ASSIGN(const FrameId id, new_id(artwork, command));
    wanted.frames.insert(std::ranges::find(wanted.frames, present) + 1, {id, present.duration});
    HANJI_ASSIGN(ArtworkChange change, checked_restructuring(artwork, wanted));
    if (command.choice<FrameAction>(0) != FrameAction::copy) return change;
    for (const Layer& layer : wanted.layers) {
        const Canvas copy = with_blank(artwork.plane({layer.id, present.id}), Cell::empty());
        add_edit(change, {layer.id, id}, {difference(artwork.plane({layer.id, id}), copy)});
    }
    return change;
}

}  // namespace

Result<ArtworkChange> change_layers(const Artwork& artwork, const Command& command) {
    Structure wanted = artwork.structure();
    const auto action = command.choice<LayerAction>(0);
    if (action == LayerAction::add) {
        HANJI_TRY(check_new_name(wanted, command.text, nullptr));
        HANJI_ASSIGN(const LayerId id, new_id(artwork, command));
        wanted.layers.push_back({id, command.text});
        return checked_restructuring(artwork, wanted);
    }
    HANJI_ASSIGN(const Layer* found, layer_for(wanted, command));
    const std::size_t index = wanted.index_of(*found);
    Layer& layer = wanted.layers[index];
    switch (action) {
        case LayerAction::add: break;
        case LayerAction::name:
            HANJI_TRY(check_new_name(wanted, command.text, found));
            layer.name = command.text;
            break;
        case LayerAction::hide:
        case LayerAction::show: layer.is_hidden = action == LayerAction::hide; break;
        case LayerAction::lock:
        case LayerAction::unlock: layer.is_locked = action == LayerAction::lock; break;
        case LayerAction::raise:
            if (index + 1 == wanted.layers.size()) return fail("{} is on top already", layer.name);
            move_item(wanted.layers, index, index + 1);
            break;
        case LayerAction::lower:
            if (index == 0) return fail("{} is at the bottom already", layer.name);
            move_item(wanted.layers, index, index - 1);
            break;
        case LayerAction::merge: return merge_down(artwork, index);
        case LayerAction::remove:
            HANJI_TRY(layer.check_unlocked());
            std::erase(wanted.layers, Layer(layer));
            break;
        case LayerAction::reference:
            layer.is_reference = true;
            move_item(wanted.layers, index, 0);
            break;
        case LayerAction::artwork: layer.is_reference = false; break;
    }
    return checked_restructuring(artwork, wanted);
}

Result<ArtworkChange> change_frames(const Artwork& artwork, const Command& command) {
    Structure wanted = artwork.structure();
    HANJI_ASSIGN(const Frame* present, frame_for(wanted, command.destination));
    const std::size_t index = wanted.index_of(*present);
    const auto action = command.choice<FrameAction>(0);
    const bool takes_number = action == FrameAction::time || action == FrameAction::move;
    if (takes_number != (command.numbers.size() > 1))
        return fail("write frame add, frame copy, frame remove, frame time MS or frame move N");
    switch (action) {
        case FrameAction::add:
        case FrameAction::copy: return add_frame(artwork, command, *present);
        case FrameAction::remove: std::erase(wanted.frames, Frame(*present)); break;
        case FrameAction::time: {
            const std::chrono::milliseconds time(command.numbers[1]);
            if (time.count() < 1 || time > Frame::max_duration)
                return fail("a frame lasts from 1 to {} ms", Frame::max_duration.count());
            wanted.frames[index].duration = time;
            break;
        }
        case FrameAction::move:
            HANJI_TRY(wanted.frame_numbered(command.numbers[1]));
            move_item(wanted.frames, index, command.numbers[1] - 1);
            break;
    }
    return checked_restructuring(artwork, wanted);
}

ArtworkChange restructuring(const Artwork& artwork, const Structure& wanted) {
    SettingValues settings = artwork.settings();
    store(wanted, settings);
    ArtworkChange change{difference(artwork.settings(), settings)};
    erase_planes_that_go(artwork, wanted, change);
    return change;
}

bool is_unused(const Artwork& artwork, std::uint32_t id) {
    return id != 0 && !artwork.settings().contains({Field::layer_state, id}) &&
           !artwork.settings().contains({Field::frame_state, id});
}

}  // namespace hanji

#include "client/editor/modes/placed_artwork.hpp"

#include "client/editor/modes/placed_picture.hpp"
#include "common/artwork/commands.hpp"
#include "common/artwork/overlaying.hpp"

namespace hanji::editor {
namespace {

/// Collects commands, and tries those that change the structure on a copy of the room, so that a
/// picture which does not fit its limits is refused before anything is sent.
class Placer {
public:
    Placer(Artwork room, const ArtworkPlace& place) : room_(std::move(room)), place_(place) {}

    const Structure& structure() const { return room_.structure(); }

    Result<> add(Command command, Destination destination) {
        command.destination = destination;
        HANJI_ASSIGN(ArtworkChange change, change_of(room_, command));
        room_.carry_out(std::move(change));
        commands.push_back(std::move(command));
        return {};
    }

    Result<LayerId> add_layer(std::string_view name) {
        const LayerId id = unused_id(room_, place_.seed++);
        HANJI_TRY(add(layer_command(LayerAction::add, unused_layer_name(structure(), name)),
                      {structure().layers.back().id, place_.frame, id}));
        return id;
    }

    Result<> change_layer(LayerId id, LayerAction action) {
        return add(layer_command(action, structure().layer(id)->name), {id, place_.frame});
    }

    /// The room's frames for those of the picture. Those that are added get its durations.
    Result<std::vector<FrameId>> frames_for(const std::vector<Frame>& frames, bool times_all) {
        std::vector<FrameId> ids;
        const LayerId layer = structure().layers.back().id;
        std::size_t index = structure().index_of(*structure().frame(place_.frame));
        for (const Frame& frame : frames) {
            const bool is_new = index == structure().frames.size();
            if (is_new) {
                HANJI_TRY(add(frame_command(FrameAction::add),
                              {layer, ids.back(), unused_id(room_, place_.seed++)}));
            }
            const auto [id, duration] = structure().frames[index++];
            ids.push_back(id);
            if ((is_new || times_all) && duration != frame.duration)
                HANJI_TRY(add(frame_command(FrameAction::time).with(frame.duration.count()),
                              {layer, id}));
        }
        return ids;
    }

    void paste(const Canvas& cells, PlaneId plane) {
        if (is_blank(cells)) return;
        for (Command& part :
             paste_in_parts(cells, place_.position, place_.area, Opacity::transparent)) {
            part.destination = {plane.layer, plane.frame};
            commands.push_back(std::move(part));
        }
    }

    Result<> take_flags(LayerId id, const Layer& model) {
        if (model.is_reference) HANJI_TRY(change_layer(id, LayerAction::reference));
        if (model.is_hidden) HANJI_TRY(change_layer(id, LayerAction::hide));
        if (model.is_locked) HANJI_TRY(change_layer(id, LayerAction::lock));
        return {};
    }

    std::vector<Command> commands;

private:
    Artwork room_;
    ArtworkPlace place_;
};

}  // namespace

Result<std::vector<Command>> place_artwork(const Artwork& room, const Artwork& picture,
                                           const ArtworkPlace& place) {
    const bool takes_over = room.structure() == Structure{} && is_blank(room.plane(main_plane));
    Placer placer(room, place);
    const auto& [layers, frames] = picture.structure();
    HANJI_ASSIGN(const std::vector<FrameId> frame_ids, placer.frames_for(frames, takes_over));
    for (const Layer& layer : layers) {
        LayerId id = main_plane.layer;
        if (!takes_over || &layer != layers.data()) {
            HANJI_ASSIGN(id, placer.add_layer(layer.name));
        } else if (layer.name != Layer{}.name) {
            HANJI_TRY(placer.add(layer_command(LayerAction::name, layer.name), {id, place.frame}));
        }
        for (std::size_t index = 0; index < frames.size(); ++index) {
            const Canvas cells = picture.plane({layer.id, frames[index].id});
            placer.paste(
                takes_over ? cells : picture.in_own_colours(with_blank(cells, Cell::empty())),
                {id, frame_ids[index]});
        }
        HANJI_TRY(placer.take_flags(id, layer));
    }
    SettingValues properties;
    if (takes_over) store(picture.properties(), properties);
    for (const auto& [key, value] : properties)
        HANJI_TRY(placer.add(property_command(key.field, value), {main_plane.layer, place.frame}));
    return std::move(placer.commands);
}

Result<std::vector<Command>> place_reference(const Artwork& room, const Canvas& picture,
                                             std::string_view name, const ArtworkPlace& place) {
    Placer placer(room, place);
    HANJI_ASSIGN(const LayerId id, placer.add_layer(name));
    placer.paste(picture, {id, place.frame});
    HANJI_TRY(placer.take_flags(id, {.is_locked = true, .is_reference = true}));
    return std::move(placer.commands);
}

}  // namespace hanji::editor

#include "client/picture/placing.hpp"

#include "client/editor/modes/placed_artwork.hpp"
#include "client/editor/modes/placed_picture.hpp"
#include "common/artwork/commands.hpp"
#include "common/system/environment.hpp"

namespace hanji {
namespace {

constexpr std::uint32_t placing_step_token = 1;

/// An empty room shrinks to the picture only if nobody else is in it.
bool is_unused(const RoomView& room) {
    return room.seq == 0 && room.head_count <= 1;
}

/// The size of the canvas that the picture will land on.
Result<Size> size_needed(const RoomView& room, Rect target, const Placing& placing) {
    const Rect present = room.canvas().bounds();
    const Rect needed =
        Rect{0, 0, target.right, target.bottom} | (is_unused(room) ? Rect{} : present);
    if (needed == present || (room.seq > 0 && placing.crop)) return present.size();
    if (room.seq > 0 && !placing.grow) {
        const bool too_wide = target.right > present.right;
        return fail("{0} {1}s{2} do not fit this {3}-{1} room; add --grow or --crop",
                    too_wide ? target.width() : target.height(), too_wide ? "column" : "row",
                    target.origin() == Point{}
                        ? ""
                        : fmt::format(" at {},{}", target.left + 1, target.top + 1),
                    too_wide ? present.right : present.bottom);
    }
    return canvas_size(needed.right, needed.bottom);
}

Result<std::vector<Command>> commands_to_place(const Artwork& room, const Picture& picture,
                                               Rect kept, const Placing& placing) {
    const editor::ArtworkPlace place{placing.position, kept, room.structure().frames.front().id,
                                     random_id()};
    if (!placing.reference.empty())
        return editor::place_reference(room, picture.canvas, placing.reference, place);
    if (placing.keeps_layers) return editor::place_artwork(room, picture.artwork, place);
    const Opacity opacity = placing.transparent ? Opacity::transparent : Opacity::opaque;
    return editor::paste_in_parts(picture.canvas, placing.position, kept, opacity);
}

}  // namespace

Result<PictureFile> read_to_place(const Opening& opening, bool keeps_layers) {
    HANJI_ASSIGN(PictureFile file, read_picture(opening));
    if (file.is_empty()) return fail("{}: it is empty", file.name());
    if (keeps_layers) return file;
    note_lost_font(file.picture, file.losses);
    note_lost_frames(file.picture, file.losses);
    note_lost_layers(file.picture, file.losses);
    if (const std::string credits = credits_of(file.picture.properties()); !credits.empty())
        file.losses.add("without --keep-layers, the room does not get the credits: " + credits);
    return file;
}

Result<> place_picture(Client& client, const Picture& picture, const Placing& placing) {
    HANJI_TRY(client.sync());
    const Rect target = Rect::at(placing.position, picture.canvas.size());
    const RoomView room = client.view();
    HANJI_ASSIGN(const Size size, size_needed(room, target, placing));
    const Rect kept = target & Rect::of(size);
    if (kept.empty())
        return fail("nothing of it lies on the {}x{} canvas", size.width, size.height);

    // Whatever does not fit the room's limits is refused before the first edit.
    std::vector<Command> commands;
    Artwork resized = room.artwork;
    if (size != resized.size()) {
        const Verb verb = is_unused(room) ? Verb::new_canvas : Verb::resize;
        commands.push_back(make_command(verb).with(size.width).with(size.height));
        HANJI_ASSIGN(ArtworkChange change, change_of(resized, commands.back()));
        resized.carry_out(std::move(change));
    }
    HANJI_ASSIGN(std::vector<Command> placed, commands_to_place(resized, picture, kept, placing));
    std::ranges::move(placed, std::back_inserter(commands));
    for (Command& command : commands) {
        command.step_token = placing_step_token;
        HANJI_TRY(client.send(std::move(command)));
    }
    HANJI_TRY(client.sync());
    return check_none_refused(client.take_events());
}

}  // namespace hanji

#include "client/picture/placing.hpp"

#include "client/editor/modes/placed_picture.hpp"

namespace hanji {
namespace {

constexpr std::uint32_t the_step = 1;

Result<> send_in_step(Client& client, Command command) {
    command.step_token = the_step;
    HANJI_TRY(client.send(std::move(command)));
    return {};
}

/// Sets the room up or lets it grow, and returns the canvas that the picture will land on.
Result<Rect> make_way(Client& client, Rect target, const Placing& placing) {
    const RoomView room = client.view();
    const Rect present = room.canvas.bounds();
    // Shrink an empty room to the picture only if nobody else is in it.
    const bool is_unused = room.seq == 0 && room.head_count <= 1;
    const Rect needed = Rect{0, 0, target.right, target.bottom} | (is_unused ? Rect{} : present);
    if (needed == present) return present;
    if (room.seq > 0 && placing.crop) return present;
    if (room.seq > 0 && !placing.grow) {
        const bool too_wide = target.right > present.right;
        return fail("{0} {1}s{2} do not fit this {3}-{1} room; add --grow or --crop",
                    too_wide ? target.width() : target.height(), too_wide ? "column" : "row",
                    target.origin() == Point{}
                        ? ""
                        : fmt::format(" at {},{}", target.left + 1, target.top + 1),
                    too_wide ? present.right : present.bottom);
    }
    HANJI_ASSIGN(const Size size, canvas_size(needed.right, needed.bottom));
    const Verb verb = is_unused ? Verb::new_canvas : Verb::resize;
    HANJI_TRY(send_in_step(client, make_command(verb).with(size.width).with(size.height)));
    return needed;
}

}  // namespace

Result<PictureFile> read_to_place(const Opening& opening) {
    HANJI_ASSIGN(PictureFile file, read_picture(opening));
    if (file.is_empty()) return fail("{}: it is empty", file.name());
    note_lost_font(file.picture, file.losses);
    note_lost_frames(file.picture, file.losses);
    note_lost_layers(file.picture, file.losses);
    if (const std::string credits = credits_of(file.picture.properties()); !credits.empty())
        file.losses.add("a room has no place for the credits: " + credits);
    return file;
}

Result<> place_picture(Client& client, const Canvas& picture, const Placing& placing) {
    HANJI_TRY(client.sync());
    const Rect target = Rect::at(placing.position, picture.size());
    HANJI_ASSIGN(const Rect canvas, make_way(client, target, placing));
    const Rect kept = target & canvas;
    if (kept.empty())
        return fail("nothing of it lies on the {}x{} canvas", canvas.width(), canvas.height());

    const Opacity opacity = placing.transparent ? Opacity::transparent : Opacity::opaque;
    for (Command& part : editor::paste_in_parts(picture, placing.position, kept, opacity))
        HANJI_TRY(send_in_step(client, std::move(part)));
    HANJI_TRY(client.sync());
    for (const RoomEvent& event : client.take_events()) {
        if (const auto* refusal = std::get_if<Refusal>(&event)) return fail(refusal->cause);
    }
    return {};
}

}  // namespace hanji

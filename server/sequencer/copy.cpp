#include "server/sequencer/copy.hpp"

#include "common/artwork/commands.hpp"

namespace hanji::server {

Result<RoomCopy> RoomCopy::into(Store& store) {
    // Use a larger undo window than the source room's, so that no step is folded into the base
    // before a later entry undoes it. The usual window applies once the copy is opened.
    JournalLimits limits;
    limits.undo = {limits.undo.steps * 5 / 4, limits.undo.bytes * 2};
    HANJI_ASSIGN(Journal journal, Journal::load(store, {}, limits, /*kinds=*/{}));
    return RoomCopy(store, std::move(journal));
}

Result<> RoomCopy::add(const Entry& entry) {
    journal_.adopt(entry);
    return journal_.is_batch_full() ? journal_.save_to(*store_, /*closing=*/false) : Result<>();
}

Result<> RoomCopy::start_with(const Artwork& artwork, const std::string& author, Time now) {
    const Canvas& canvas = artwork.canvas();
    const Verb verb = canvas.is_letter_canvas() ? Verb::new_letter_canvas : Verb::new_canvas;
    Entry entry{.seq = 1,
                .time = now,
                .author = author,
                .command = make_command(verb).with(canvas.size().width).with(canvas.size().height),
                .effect = Effect::set_up};
    ArtworkChange change{difference({}, artwork.settings())};
    add_edit(change, main_plane, {difference(Canvas(), artwork.plane(main_plane))});
    for (const auto& [id, plane] : artwork.stored_planes()) {
        if (id != main_plane)
            add_edit(change, id, {difference(Canvas(plane.size(), plane.blank()), plane)});
    }
    entry.take(Artwork().carry_out(std::move(change)));
    return add(entry);
}

}  // namespace hanji::server

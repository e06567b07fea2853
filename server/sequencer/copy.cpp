#include "server/sequencer/copy.hpp"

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
    return journal_.is_batch_full() ? save(false) : Result<>();
}

Result<> RoomCopy::start_with(const Canvas& canvas, const std::string& author, Time now) {
    const Verb verb = canvas.is_letter_canvas() ? Verb::new_letter_canvas : Verb::new_canvas;
    return add({.seq = 1,
                .time = now,
                .author = author,
                .command = make_command(verb).with(canvas.size().width).with(canvas.size().height),
                .effect = Effect::set_up,
                .diff = difference(Canvas(), canvas)});
}

Result<> RoomCopy::save(bool closing) {
    HANJI_ASSIGN(const Receipt receipt, journal_.prepare_commit(closing).save_to(*store_));
    journal_.saved(receipt);
    return {};
}

}  // namespace hanji::server

#include "client/net/script_sender.hpp"

#include "common/system/environment.hpp"

namespace hanji {

Result<Ticket> ScriptSender::send(Command&& command) {
    command.pen = pen;
    if (brushes.brush != Brush{}) command = brushes.brushed(std::move(command));
    command.step_token = open_step_;
    const bool may_change = choice_.may_be_changed_by(command);
    if (command.verb == Verb::frame) HANJI_TRY(client_.sync());
    if (may_change) choice_.expect(command, client_.view().artwork, random_id());
    choice_.aim(command);
    auto ticket = client_.send(std::move(command));
    if (ticket && may_change) {
        HANJI_TRY(client_.sync());
        choice_.keep_up(client_.view().artwork.structure());
    }
    return ticket;
}

Result<> ScriptSender::use(const directive::Use& line) {
    const Artwork artwork = client_.view().artwork;
    return line.layer ? choice_.use_layer(artwork.structure(), *line.layer)
                      : choice_.use_frame(artwork.structure(), line.frame);
}

}  // namespace hanji

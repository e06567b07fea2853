#include "client/net/steering.hpp"

#include "common/system/environment.hpp"

namespace hanji {

PlaneId Steering::plane() {
    const Artwork artwork = client_.view().artwork;
    if (std::exchange(is_behind_, false)) choice_.keep_up(artwork.structure());
    return choice_.plane(artwork.structure());
}

Result<> Steering::aim(Command& command) {
    if (is_behind_ || command.verb == Verb::frame) {
        HANJI_TRY(client_.sync());
        plane();
    }
    is_behind_ = choice_.may_be_changed_by(command);
    if (is_behind_) choice_.expect(command, client_.view().artwork, random_id());
    choice_.aim(command);
    return {};
}

Result<> Steering::use(const directive::Use& line) {
    plane();
    const Artwork artwork = client_.view().artwork;
    return line.layer ? choice_.use_layer(artwork.structure(), *line.layer)
                      : choice_.use_frame(artwork.structure(), line.frame);
}

}  // namespace hanji

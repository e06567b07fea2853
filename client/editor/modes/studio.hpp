#pragma once

#include <functional>

#include "common/artwork/commands.hpp"
#include "common/artwork/plane_choice.hpp"
#include "common/base/time.hpp"

namespace hanji::editor {

class Context;

/// The layer and the frame that the user works on, and playing the frames.
class Studio {
public:
    explicit Studio(Context& context) : context_(context) {}

    /// Catches up with the room and the time.
    void update();
    PlaneId plane() const { return choice_.plane(structure()); }
    const Destination& destination() const { return choice_.destination(); }
    /// The cells of that plane.
    const Canvas& cells() const { return cells_; }
    const Structure& structure() const;
    const Layer& layer() const { return *structure().layer(plane().layer); }
    const Frame& frame() const { return *structure().frame(plane().frame); }

    /// Readies a command to be sent. Fails if it would draw where the user cannot, or cannot see.
    Result<> aim(Command& command);
    /// Different for each layer or frame that this editor adds, and from other editors' seeds.
    std::uint64_t new_seed();

    /// Does nothing if the picture lacks the plane.
    void go_to(PlaneId plane);
    Result<> use_layer(std::string_view name);
    Result<> use_frame(int number);
    /// Layers end at the top and the bottom, and frames go round.
    void step_layer(int upwards);
    void step_frame(int onwards);

    // These do as the script lines do, to the present layer or frame.
    void change_layer(LayerAction action);
    void ask_layer_name(LayerAction action);
    void move_frame(int onwards);
    void ask_frame_time();

    bool is_playing() const { return playing_.has_value(); }
    void toggle_playing();
    void stop_playing() { playing_.reset(); }
    /// The present frame, unless it is playing.
    FrameId shown_frame() const { return playing_ ? playing_->frame : plane().frame; }
    std::optional<Time> deadline() const;

    bool has_onion_skin() const { return has_onion_skin_; }
    void toggle_onion_skin() { has_onion_skin_ = !has_onion_skin_; }
    /// The frame that shows faintly, if one does.
    std::optional<FrameId> onion_skin() const;

private:
    struct Playing {
        FrameId frame = 0;
        Time until;
    };

    /// Ends whatever the user was doing on the plane, and then changes the choice.
    Result<> change_choice(const std::function<Result<>()>& change);
    const Frame& frame_after(FrameId frame, int onwards) const;
    void play_on();

    Context& context_;
    PlaneChoice choice_;
    Canvas cells_;
    std::uint64_t seeds_given_ = 0;
    std::optional<Playing> playing_;
    bool has_onion_skin_ = false;
};

}  // namespace hanji::editor

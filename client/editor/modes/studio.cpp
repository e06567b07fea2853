#include "client/editor/modes/studio.hpp"

#include <boost/container_hash/hash.hpp>

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {

const Structure& Studio::structure() const {
    return context_.room().artwork.structure();
}

void Studio::update() {
    const RoomView& room = context_.room();
    choice_.keep_up(structure());
    // Having chosen, the user stays there while others add layers and frames.
    if (room.connection == Connection::online && !room.loading)
        choice_.choose(structure(), plane());
    cells_ = room.artwork.plane(plane());
    play_on();
}

std::uint64_t Studio::new_seed() {
    return boost::hash_value(
        std::tuple(context_.options().name, to_ms(context_.now()), ++seeds_given_));
}

Result<> Studio::aim(Command& command) {
    const bool is_own_choice = !command.destination.layer;
    if (choice_.may_be_changed_by(command))
        choice_.expect(command, context_.room().artwork, new_seed());
    choice_.aim(command);
    if (!is_own_choice) return {};
    if (is_setting_command(command.verb))
        return change_of(context_.room().artwork, command).map([](auto&&) {});
    if (!draws_on_one_plane(command.verb)) return {};
    if (layer().is_hidden || layer().is_locked) {
        return fail("The layer {} is {}; {} opens the layers", layer().name,
                    layer().is_locked ? "locked" : "hidden", context_.key_of("layers-pane"));
    }
    return {};
}

Result<> Studio::change_choice(const std::function<Result<>()>& change) {
    context_.gesture.finish();
    context_.move_to(context_.cursor.place());
    context_.shapes.clear();
    HANJI_TRY(change());
    update();
    return {};
}

void Studio::go_to(PlaneId plane) {
    if (!structure().has(plane) || plane == this->plane()) return;
    std::ignore = change_choice([&] {
        choice_.choose(structure(), plane);
        return Result<>();
    });
}

Result<> Studio::use_layer(std::string_view name) {
    return change_choice([&] { return choice_.use_layer(structure(), name); });
}

Result<> Studio::use_frame(int number) {
    return change_choice([&] { return choice_.use_frame(structure(), number); });
}

void Studio::step_layer(int upwards) {
    const auto& layers = structure().layers;
    const int index = static_cast<int>(structure().index_of(layer())) + upwards;
    go_to({layers[std::clamp(index, 0, static_cast<int>(layers.size()) - 1)].id, plane().frame});
}

const Frame& Studio::frame_after(FrameId frame, int onwards) const {
    const auto& frames = structure().frames;
    const std::size_t index = std::ranges::find(frames, frame, &Frame::id) - frames.begin();
    return frames[(index + frames.size() + onwards) % frames.size()];
}

void Studio::step_frame(int onwards) {
    go_to({plane().layer, frame_after(plane().frame, onwards).id});
}

void Studio::change_layer(LayerAction action) {
    context_.send(layer_command(action, layer().name));
}

void Studio::ask_layer_name(LayerAction action) {
    const bool adds = action == LayerAction::add;
    const std::string usual = unused_layer_name(structure(), "layer");
    open_question(
        context_, adds ? fmt::format("Name of the new layer ({})", usual) : "The layer's name",
        adds ? "" : layer().name, [=](Context& context, const std::string& name) {
            context.send(layer_command(action, adds && name.empty() ? usual : trimmed(name)));
        });
}

void Studio::move_frame(int onwards) {
    const Frame& neighbour = frame_after(plane().frame, onwards);
    context_.send(frame_command(FrameAction::move).with(structure().index_of(neighbour) + 1));
}

void Studio::ask_frame_time() {
    const auto set = [](Context& context, const std::string& answer) {
        std::string_view number = trimmed(answer);
        const bool is_for_all = number.ends_with('*');
        if (is_for_all) number = trimmed(number.substr(0, number.size() - 1));
        const auto time = to_number<int>(number);
        if (!time) return context.notices.warn(quoted_excerpt(answer) + " is no number");
        const std::uint32_t step = context.new_step();
        for (const Frame& frame : std::vector(context.studio.structure().frames)) {
            if (!is_for_all && frame.id != context.studio.plane().frame) continue;
            Command command = frame_command(FrameAction::time).with(*time);
            command.destination.frame = frame.id;
            command.step_token = step;
            if (!context.send(std::move(command))) return;
        }
    };
    open_question(context_, "Milliseconds; add * for every frame", {}, set);
}

void Studio::toggle_playing() {
    if (playing_) return stop_playing();
    if (structure().frames.size() == 1) {
        return context_.notices.tell(fmt::format("There is only one frame; {} opens the timeline",
                                                 context_.key_of("timeline")));
    }
    playing_ = {plane().frame, context_.now() + frame().duration};
}

void Studio::play_on() {
    if (!playing_ || context_.now() < playing_->until) return;
    const Frame& next = frame_after(playing_->frame, 1);
    // A screen that falls behind shows every frame all the same, and does not hurry afterwards.
    const Time due = playing_->until + next.duration;
    playing_ = {next.id, due > context_.now() ? due : context_.now() + next.duration};
}

std::optional<Time> Studio::deadline() const {
    return playing_ ? std::optional(playing_->until) : std::nullopt;
}

std::optional<FrameId> Studio::onion_skin() const {
    if (!has_onion_skin_ || playing_ || structure().frames.size() == 1) return std::nullopt;
    return frame_after(plane().frame, -1).id;
}

}  // namespace hanji::editor

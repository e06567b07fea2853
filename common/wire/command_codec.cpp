#include "common/wire/command_codec.hpp"

#include <limits>

#include "common/wire/canvas_codec.hpp"
#include "proto/command.pb.h"

namespace hanji {
namespace {

void encode_box_name(const BoxName& box, proto::BoxName& message) {
    message.set_by(static_cast<proto::BoxName::By>(box.by));
    message.set_x(box.place.x);
    message.set_y(box.place.y);
    message.set_last_x(box.last.x);
    message.set_last_y(box.last.y);
    if (box.label) message.set_label(*box.label);
}

Result<BoxName> decode_box_name(const proto::BoxName& message) {
    if (!proto::BoxName::By_IsValid(message.by())) return fail("a box is named in an unknown way");
    BoxName box{static_cast<BoxName::By>(message.by()),
                {message.x(), message.y()},
                {message.last_x(), message.last_y()}};
    if (message.words_case() == proto::BoxName::kLabel) box.label = message.label();
    return box;
}

void encode_hints(const EditorHints& hints, proto::EditorHints& message) {
    message.set_seen(hints.seen);
    if (hints.anchor) encode(*hints.anchor, *message.mutable_anchor());
    if (hints.grow_to != Size{}) encode(hints.grow_to, *message.mutable_grow_to());
    message.set_keeps_width(hints.keeps_width);
}

Result<EditorHints> decode_hints(const proto::EditorHints& message) {
    EditorHints hints{.seen = message.seen(), .keeps_width = message.keeps_width()};
    if (message.has_anchor()) hints.anchor = decode(message.anchor());
    if (message.has_grow_to()) {
        HANJI_ASSIGN(hints.grow_to, decode(message.grow_to()));
    }
    return hints;
}

void encode_destination(const Destination& destination, proto::Destination& message) {
    if (destination.layer) message.set_layer(*destination.layer);
    if (destination.frame) message.set_frame(*destination.frame);
    message.set_new_id(destination.new_id);
}

Destination decode_destination(const proto::Destination& message) {
    Destination destination{.new_id = message.new_id()};
    if (message.layer_choice_case() == proto::Destination::kLayer)
        destination.layer = message.layer();
    if (message.frame_choice_case() == proto::Destination::kFrame)
        destination.frame = message.frame();
    return destination;
}

void encode_brush(Brush brush, proto::Brush& message) {
    message.set_size(brush.size);
    message.set_paints(static_cast<std::uint32_t>(brush.paints));
    message.set_mirror(static_cast<std::uint32_t>(brush.mirror));
}

/// A number that is too large stays so, for check_arguments() to refuse.
Brush decode_brush(const proto::Brush& message) {
    const auto byte = [](std::uint32_t number) {
        return static_cast<std::uint8_t>(std::min<std::uint32_t>(number, UINT8_MAX));
    };
    return {byte(std::max(message.size(), 1U)), static_cast<Brush::Paints>(byte(message.paints())),
            static_cast<Brush::Mirror>(byte(message.mirror()))};
}

}  // namespace

void encode(const Command& command, proto::Command& message) {
    message.set_verb(static_cast<proto::Verb>(command.verb));
    message.mutable_numbers()->Add(command.numbers.begin(), command.numbers.end());
    if (!command.text.empty()) message.set_text(command.text);
    if (command.pen != Style{}) encode(command.pen, *message.mutable_pen());
    if (!command.when.empty()) message.set_when(command.when);
    message.set_step(command.step_token);
    if (command.block) encode(*command.block, *message.mutable_block());
    for (const BoxName& box : command.boxes) encode_box_name(box, *message.add_boxes());
    if (command.hints != EditorHints{}) encode_hints(command.hints, *message.mutable_hints());
    if (command.destination != Destination{})
        encode_destination(command.destination, *message.mutable_destination());
    if (command.brush != Brush{}) encode_brush(command.brush, *message.mutable_brush());
}

std::size_t encoded_size(const Command& command) {
    constexpr std::size_t usual_bytes = 16;
    if (!command.block && command.boxes.empty()) return usual_bytes + command.text.size();
    proto::Command message;
    encode(command, message);
    return message.ByteSizeLong();
}

Result<> decode(const proto::Command& message, Command& command) {
    const int verb = message.verb();
    if (verb < 0 || verb > std::numeric_limits<std::underlying_type_t<Verb>>::max()) {
        return fail("there is no command number {}", verb);
    }
    if (std::cmp_greater(message.numbers_size(), Command::max_numbers)) {
        return fail("a command has at most {} numbers", Command::max_numbers);
    }
    command.verb = static_cast<Verb>(verb);
    command.numbers.assign(message.numbers().begin(), message.numbers().end());
    command.text = message.text();
    command.when = message.when();
    command.step_token = message.step();
    HANJI_ASSIGN(command.pen, decode(message.pen()));
    command.destination =
        message.has_destination() ? decode_destination(message.destination()) : Destination{};
    command.brush = message.has_brush() ? decode_brush(message.brush()) : Brush{};
    command.hints = {};
    if (message.has_hints()) {
        HANJI_ASSIGN(command.hints, decode_hints(message.hints()));
    }
    if (std::cmp_greater(message.boxes_size(), max_named_boxes))
        return fail("a command names at most {} boxes", max_named_boxes);
    command.boxes.clear();
    for (const proto::BoxName& box : message.boxes()) {
        HANJI_ASSIGN(command.boxes.emplace_back(), decode_box_name(box));
    }
    command.block.reset();
    if (message.has_block()) {
        HANJI_ASSIGN(Canvas block, decode(message.block()));
        command.block = std::make_shared<const Canvas>(std::move(block));
    }
    return {};
}

}  // namespace hanji

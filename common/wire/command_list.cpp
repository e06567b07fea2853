#include "common/wire/command_list.hpp"

#include "common/text/unicode.hpp"
#include "common/wire/command_codec.hpp"
#include "proto/wire.pb.h"

namespace hanji {
namespace {

/// Nothing unless that is all of the text.
std::optional<char32_t> only_code_point(std::string_view text) {
    if (text.size() == 1 && static_cast<unsigned char>(text[0]) < 0x80) return text[0];
    if (text.empty()) return std::nullopt;
    const auto code_point = take_code_point(text);
    return text.empty() ? code_point : std::nullopt;
}

bool can_be_dot(const Command& command) {
    return command.numbers.size() == 2 && !command.block && command.boxes.empty() &&
           command.when.empty() && only_code_point(command.text);
}

}  // namespace

bool are_like_dots(const Command& a, const Command& b) {
    return a.verb == b.verb && a.pen == b.pen && a.step_token == b.step_token &&
           a.hints == b.hints && a.destination == b.destination && a.brush == b.brush &&
           can_be_dot(a) && can_be_dot(b);
}

void add_dot(const Command& command, proto::Commands& message) {
    proto::Dots& dots = *message.mutable_dots();
    if (!dots.has_model()) {
        encode(command, *dots.mutable_model());
        dots.mutable_model()->clear_numbers();
        dots.mutable_model()->clear_text();
    }
    dots.add_xs(command.numbers[0]);
    dots.add_ys(command.numbers[1]);
    dots.add_code_points(only_code_point(command.text).value_or(0));
}

Result<> check_shape(const proto::Commands& message) {
    const proto::Dots& dots = message.dots();
    if (dots.ys_size() != dots.xs_size() || dots.code_points_size() != dots.xs_size())
        return fail("the columns of the dots differ in length");
    if (dots.model().has_block() || !dots.model().boxes().empty() || !dots.model().when().empty())
        return fail("dots have no block, boxes or SEQ");
    return {};
}

int count_commands(const proto::Commands& message) {
    return message.commands_size() + message.dots().xs_size();
}

void drop_first_commands(int count, proto::Commands& message) {
    const int whole = std::min(count, message.commands_size());
    message.mutable_commands()->DeleteSubrange(0, whole);
    message.set_first_counter(message.first_counter() + count);
    if (count == whole) return;
    const auto drop = [&](auto* column) {
        column->erase(column->begin(), column->begin() + (count - whole));
    };
    drop(message.mutable_dots()->mutable_xs());
    drop(message.mutable_dots()->mutable_ys());
    drop(message.mutable_dots()->mutable_code_points());
}

const proto::Command* CommandReader::encoded(int index) const {
    return index < message_.commands_size() ? &message_.commands(index) : nullptr;
}

Result<const Command*> CommandReader::read(int index) {
    if (const proto::Command* whole = encoded(index)) {
        has_model_ = false;
        HANJI_TRY(decode(*whole, command_));
        return &command_;
    }
    const proto::Dots& dots = message_.dots();
    if (!has_model_) HANJI_TRY(decode(dots.model(), command_));
    has_model_ = true;
    const int dot = index - message_.commands_size();
    const std::uint32_t code_point = dots.code_points(dot);
    if (code_point > 0x10FFFF) return fail("{:#x} is no code point", code_point);
    command_.numbers = {dots.xs(dot), dots.ys(dot)};
    command_.text.clear();
    append_utf8(command_.text, code_point);
    return &command_;
}

}  // namespace hanji

#include "common/wire/command_list.hpp"

#include "common/text/unicode.hpp"
#include "common/wire/columns.hpp"
#include "common/wire/command_codec.hpp"
#include "proto/wire.pb.h"

namespace hanji {
namespace {

constexpr char32_t last_code_point = 0x10FFFF;

/// 0 unless that is all of the text.
char32_t only_code_point(std::string_view text) {
    if (text.size() == 1 && static_cast<unsigned char>(text[0]) < 0x80) return text[0];
    if (text.empty()) return 0;
    const auto code_point = take_code_point(text);
    return text.empty() ? code_point.value_or(0) : 0;
}

}  // namespace

bool can_be_dot(const Command& command) {
    return command.numbers.size() == 2 && !command.block && command.boxes.empty() &&
           command.when.empty() && only_code_point(command.text) != 0;
}

bool is_like_dot(const Command& model, const Command& command) {
    return model.verb == command.verb && model.pen == command.pen &&
           model.step_token == command.step_token && model.hints == command.hints &&
           model.destination == command.destination && model.brush == command.brush &&
           can_be_dot(command);
}

DotArguments arguments_of_dot(const Command& command) {
    return {command.point(), only_code_point(command.text)};
}

void set_arguments(const DotArguments& dot, Command& command) {
    command.numbers = {dot.place.x, dot.place.y};
    command.text.clear();
    append_utf8(command.text, dot.code_point);
}

void set_dots(const Command& model, std::span<const DotArguments> dots, proto::Commands& message) {
    proto::Dots& columns = *message.mutable_dots();
    encode(model, *columns.mutable_model());
    columns.mutable_model()->clear_numbers();
    columns.mutable_model()->clear_text();
    auto* x = extend(*columns.mutable_xs(), dots.size());
    auto* y = extend(*columns.mutable_ys(), dots.size());
    auto* code_point = extend(*columns.mutable_code_points(), dots.size());
    for (const DotArguments& dot : dots) {
        *x++ = dot.place.x;
        *y++ = dot.place.y;
        *code_point++ = dot.code_point;
    }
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
    const bool has_model = std::exchange(dot_, -1) >= 0;
    if (const proto::Command* whole = encoded(index)) {
        HANJI_TRY(decode(*whole, command_));
        return &command_;
    }
    const proto::Dots& dots = message_.dots();
    if (!has_model) HANJI_TRY(decode(dots.model(), command_));
    const int dot = index - message_.commands_size();
    const std::uint32_t code_point = dots.code_points(dot);
    if (code_point > last_code_point) return fail("{:#x} is no code point", code_point);
    set_arguments({{dots.xs(dot), dots.ys(dot)}, code_point}, command_);
    dot_ = dot;
    return &command_;
}

DotRun CommandReader::read_next_dots(int most, Rect bounds) const {
    DotRun run;
    if (dot_ < 0) return run;
    const proto::Dots& dots = message_.dots();
    const auto xs = span_of(dots.xs());
    const auto ys = span_of(dots.ys());
    const auto code_points = span_of(dots.code_points());
    const int end = std::min(dot_ + 1 + most, dots.xs_size());
    run.dots.reserve(end - dot_ - 1);
    std::array<std::uint32_t, 128> guesses{};
    for (int dot = dot_ + 1; dot < end && bounds.contains(Point{xs[dot], ys[dot]}); ++dot) {
        const char32_t code_point = code_points[dot];
        std::uint32_t& value = guesses[code_point % guesses.size()];
        if (value >= run.palette.size() || run.palette[value].glyph().first() != code_point) {
            const auto glyph =
                code_point <= last_code_point ? Glyph::narrow(code_point) : std::nullopt;
            if (!glyph) break;
            value = static_cast<std::uint32_t>(run.palette.size());
            run.palette.emplace_back(*glyph, command_.pen);
        }
        run.dots.push_back({{xs[dot], ys[dot]}, value});
    }
    return run;
}

}  // namespace hanji

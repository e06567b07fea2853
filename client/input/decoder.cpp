#include "client/input/decoder.hpp"

#include <algorithm>
#include <utility>

#include "client/input/xterm.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr char escape = '\x1b';
constexpr std::string_view paste_start = "\x1b[200~";
constexpr std::string_view paste_end = "\x1b[201~";

std::size_t utf8_length(char lead) {
    const int ones = std::countl_one(static_cast<unsigned char>(lead));
    return ones >= 2 && ones <= 4 ? ones : 1;
}

Decoded decode_character(std::string_view bytes, bool final) {
    if (bytes.size() < utf8_length(bytes.front()) && !final) return {};
    std::string_view rest = bytes;
    const auto code = take_code_point(rest);
    Decoded decoded{bytes.size() - rest.size()};
    if (const auto press = code ? key_of_character(*code) : std::nullopt) decoded.event = *press;
    return decoded;
}

Decoded decode_one(std::string_view bytes, const InputDecoder::Sequences& sequences, bool final,
                   bool may_add_alt) {
    if (bytes.front() != escape) return decode_character(bytes, final);
    for (const auto& [sequence, press] : sequences) {
        if (bytes.starts_with(sequence)) return {sequence.size(), press};
        if (sequence.starts_with(bytes) && !final) return {};
    }
    if (bytes.size() == 1) return final ? Decoded{1, KeyPress{key::escape}} : Decoded{};
    if (bytes[1] == '[' || bytes[1] == 'O') {
        Decoded sequence = decode_xterm(bytes);
        if (sequence.length > 0 || !final) return sequence;
        if (bytes.size() > 2) return {bytes.size()};
    }
    if (!may_add_alt) return {1, KeyPress{key::escape}};

    // Terminals send Alt as an Esc before the key.
    Decoded next = decode_one(bytes.substr(1), sequences, final, false);
    if (next.length == 0) return {};
    auto* press = next.event ? std::get_if<KeyPress>(&*next.event) : nullptr;
    if (press == nullptr || press->code == key::escape) return {1, KeyPress{key::escape}};
    press->modifiers |= modifier::alt;
    ++next.length;
    return next;
}

}  // namespace

std::vector<InputEvent> InputDecoder::feed(std::string_view bytes) {
    held_ += bytes;
    return decode(false);
}

std::optional<Duration> InputDecoder::time_to_wait() const {
    // Wait briefly if the bytes could be a whole key: Esc, Alt-[ or Alt-O. Anything else is
    // incomplete, and its rest may be delayed by a slow connection.
    if (paste_ || held_.size() > 2 || (!held_.empty() && held_.front() != escape))
        return Duration(2000);
    return held_.empty() ? std::nullopt : std::optional(Duration(30));
}

std::vector<InputEvent> InputDecoder::give_up() {
    return decode(true);
}

std::vector<InputEvent> InputDecoder::decode(bool final) {
    std::vector<InputEvent> events;
    std::string_view bytes = held_;
    for (;;) {
        if (paste_) bytes.remove_prefix(continue_paste(bytes, final, events));
        if (paste_ || bytes.empty()) break;
        if (bytes.starts_with(paste_start)) {
            paste_.emplace();
            bytes.remove_prefix(paste_start.size());
            continue;
        }
        Decoded decoded = decode_one(bytes, sequences_, final, true);
        if (decoded.length == 0) break;
        if (decoded.event) events.push_back(*std::move(decoded.event));
        bytes.remove_prefix(decoded.length);
    }
    held_.erase(0, held_.size() - bytes.size());
    return events;
}

std::size_t InputDecoder::continue_paste(std::string_view bytes, bool final,
                                         std::vector<InputEvent>& events) {
    if (!paste_) return 0;
    const std::size_t end = bytes.find(paste_end);
    const bool found = end != std::string_view::npos;
    // The last few bytes may be the start of the end mark.
    const std::size_t kept_back = final ? 0 : std::min(bytes.size(), paste_end.size() - 1);
    const std::size_t length = found ? end : bytes.size() - kept_back;
    paste_->text += bytes.substr(0, length);
    if (paste_->too_long || paste_->text.size() > max_paste_bytes) *paste_ = {.too_long = true};
    if (found || final) {
        events.emplace_back(std::move(*paste_));
        paste_.reset();
    }
    return found ? length + paste_end.size() : length;
}

}  // namespace hanji

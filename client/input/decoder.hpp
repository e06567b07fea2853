#pragma once

#include <map>
#include <vector>

#include "client/input/events.hpp"
#include "common/base/time.hpp"

namespace hanji {

/// Turns a terminal's bytes into events. It knows xterm's forms, and learns others from terminfo.
/// Bytes may be split anywhere, and a sequence that it does not know is dropped whole.
class InputDecoder {
public:
    static constexpr std::size_t max_paste_bytes = std::size_t{4} << 20;

    /// The terminal's own escape sequences.
    using Sequences = std::map<std::string, KeyPress, std::less<>>;
    explicit InputDecoder(Sequences sequences = {}) : sequences_(std::move(sequences)) {}

    std::vector<InputEvent> feed(std::string_view bytes);

    /// If bytes are held back: how long to wait for more before calling give_up().
    std::optional<Duration> time_to_wait() const;
    /// Takes what is held back at face value, so that a lone Esc is the key.
    std::vector<InputEvent> give_up();

private:
    std::vector<InputEvent> decode(bool final);
    /// Returns the bytes used, or 0 if it needs more.
    std::size_t continue_paste(std::string_view bytes, bool final, std::vector<InputEvent>& events);

    Sequences sequences_;
    std::string held_;
    std::optional<Paste> paste_;
};

}  // namespace hanji

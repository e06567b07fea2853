#include "client/screen/terminfo.hpp"

#include <array>

#include <fmt/format.h>
#include <term.h>
#include <unistd.h>

namespace hanji {
namespace {

std::string_view capability(const char* name) {
    const char* value = tigetstr(name);
    return value == nullptr || reinterpret_cast<std::intptr_t>(value) == -1 ? "" : value;
}

InputDecoder::Sequences key_sequences() {
    constexpr auto names = std::to_array<std::pair<const char*, std::string_view>>({
        {"kcuu1", "Up"},         {"kcud1", "Down"},       {"kcub1", "Left"},
        {"kcuf1", "Right"},      {"khome", "Home"},       {"kend", "End"},
        {"kpp", "PgUp"},         {"knp", "PgDn"},         {"kich1", "Insert"},
        {"kdch1", "Delete"},     {"kcbt", "Shift-Tab"},   {"kent", "Enter"},
        {"kUP", "Shift-Up"},     {"kDN", "Shift-Down"},   {"kLFT", "Shift-Left"},
        {"kRIT", "Shift-Right"}, {"kUP5", "Ctrl-Up"},     {"kDN5", "Ctrl-Down"},
        {"kLFT5", "Ctrl-Left"},  {"kRIT5", "Ctrl-Right"}, {"kHOM", "Shift-Home"},
        {"kEND", "Shift-End"},
    });
    InputDecoder::Sequences sequences;
    const auto add = [&](const char* name, std::optional<KeyPress> press) {
        const std::string_view sequence = capability(name);
        if (press && sequence.size() > 1 && sequence.front() == '\x1b')
            sequences.emplace(sequence, *press);
    };
    for (const auto& [name, press] : names) add(name, KeyPress::parse(press));
    for (char32_t code = key::f1; code <= key::f12; ++code) {
        add(fmt::format("kf{}", code - key::f1 + 1).c_str(), KeyPress{code});
    }
    return sequences;
}

}  // namespace

TerminfoEntry TerminfoEntry::look_up() {
    // The status is 1 if the entry was found, even for a terminal that ncurses cannot use.
    int status = 0;
    if (setupterm(nullptr, STDOUT_FILENO, &status) != 0) return {.is_like_xterm = status != 1};
    TerminfoEntry entry{capability("cup").starts_with("\x1b["), key_sequences(),
                        std::string(capability("smcup")).append(capability("smkx"))};
    del_curterm(cur_term);
    return entry;
}

}  // namespace hanji

#include "common/log/notes.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/ranges.h>

#include "common/text/unicode.hpp"
#include "proto/log.pb.h"

namespace hanji {

void Notes::add(ChatLine line) {
    // The line comes from a file or a server, so it may contain control characters.
    line.author = printable(line.author);
    line.text = printable(line.text);
    std::vector<ChatLine>& chat = data_.edit().chat;
    if (chat.size() == max_chat_lines) chat.erase(chat.begin());
    chat.push_back(std::move(line));
}

Result<Seq> Notes::find(std::string_view when, Seq last) const {
    if (const auto seq = to_number<Seq>(when)) {
        HANJI_TRY(check_within_log(*seq, last));
        return *seq;
    }
    const auto mark = std::ranges::find(marks(), when, &Mark::name);
    if (mark != marks().end()) return mark->seq;
    constexpr int most_named = 12;
    auto newest = marks() | std::views::reverse | std::views::take(most_named) |
                  std::views::transform(&Mark::name);
    return fail("there is no entry or mark {}; the newest entry is {}, and {}{}",
                quoted_excerpt(when), last,
                marks().empty() ? "there are no marks" : "the latest marks are ",
                fmt::join(newest, ", "));
}

void Notes::apply(const Entry& entry) {
    if (entry.rules_state) rules_state_ = entry.rules_state;
    if (entry.command.verb == Verb::mark) {
        std::vector<Mark>& marks = data_.edit().marks;
        std::erase_if(marks, [&](const Mark& mark) { return mark.name == entry.command.text; });
        marks.push_back({printable(entry.command.text), entry.seq});
    }
    if (entry.command.verb == Verb::say)
        add(ChatLine{entry.seq, entry.time, entry.author, entry.command.text});
}

void Notes::encode(proto::Notes& message) const {
    if (rules_state_) message.set_rules_state(*rules_state_);
    for (const ChatLine& line : chat()) {
        auto& encoded = *message.add_chat();
        encoded.set_seq(line.seq);
        encoded.set_time_ms(to_ms(line.time));
        encoded.set_author(line.author);
        encoded.set_text(line.text);
    }
    for (const Mark& mark : marks()) {
        auto& encoded = *message.add_marks();
        encoded.set_name(mark.name);
        encoded.set_seq(mark.seq);
    }
}

Notes Notes::decode(const proto::Notes& message) {
    Notes notes;
    notes.rules_state_ = make_rules_state(message.rules_state());
    for (const auto& line : message.chat())
        notes.add(ChatLine{line.seq(), time_from_ms(line.time_ms()), line.author(), line.text()});
    for (const auto& mark : message.marks())
        notes.data_.edit().marks.push_back({printable(mark.name()), mark.seq()});
    return notes;
}

}  // namespace hanji

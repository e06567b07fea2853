#include "common/log/notes.hpp"

#include "common/text/unicode.hpp"
#include "proto/log.pb.h"

namespace hanji {

void Notes::add(ChatLine line) {
    // A file or a server may hold anything.
    line.author = printable(line.author);
    line.text = printable(line.text);
    std::vector<ChatLine>& chat = data_.edit().chat;
    if (chat.size() == max_chat_lines) chat.erase(chat.begin());
    chat.push_back(std::move(line));
}

void Notes::apply(const Entry& entry) {
    if (entry.command.verb == Verb::say)
        add(ChatLine{entry.seq, entry.time, entry.author, entry.command.text});
}

void Notes::encode(proto::Notes& message) const {
    for (const ChatLine& line : chat()) {
        auto& encoded = *message.add_chat();
        encoded.set_seq(line.seq);
        encoded.set_time_ms(to_ms(line.time));
        encoded.set_author(line.author);
        encoded.set_text(line.text);
    }
}

Notes Notes::decode(const proto::Notes& message) {
    Notes notes;
    for (const auto& line : message.chat())
        notes.add(ChatLine{line.seq(), time_from_ms(line.time_ms()), line.author(), line.text()});
    return notes;
}

}  // namespace hanji

#include "tests/support/counting_bots.hpp"

#include "common/log/log_reader.hpp"
#include "common/log/verify.hpp"
#include "common/text/unicode.hpp"
#include "tests/support/must.hpp"

namespace hanji {
namespace {

std::string glyph_of(Ticket ticket) {
    return to_utf8(static_cast<char32_t>(0x4E00 + ticket % 20'000));
}

}  // namespace

void CountingBots::add(const Address& room) {
    bots_.push_back({must(Client::connect(room, {{.name = std::to_string(bots_.size())}}))});
}

void CountingBots::send(std::size_t count) {
    for (; count > 0; --count) {
        const std::size_t index = random_() % bots_.size();
        const Point place{static_cast<int>(random_() % 78), static_cast<int>(index)};
        must(bots_[index].client.send(
            make_command(Verb::put, {place}, glyph_of(++bots_[index].sent))));
    }
}

void CountingBots::sync() {
    for (Bot& bot : bots_) must(bot.client.sync());
}

bool CountingBots::has_edits_in_flight() {
    return std::ranges::any_of(bots_, [](Bot& bot) { return bot.client.view().pending > 0; });
}

void CountingBots::check_log(Archive& archive) {
    std::vector<Ticket> acknowledged;
    for (Bot& bot : bots_) acknowledged.push_back(bot.client.view().settled);
    const Seq last = must(archive.last_seq());
    must(for_each_entry(
        archive, std::exchange(checked_, last), last, [&](const Entry& entry) -> Result<> {
            if (entry.command.text == glyph_of(++bots_.at(std::stoul(entry.author)).logged))
                return {};
            return fail("entry {} is out of turn", entry.seq);
        }));
    for (std::size_t index = 0; index < bots_.size(); ++index)
        require(bots_[index].logged >= acknowledged[index], "an acknowledged edit is lost");
}

void CountingBots::check_all_is_there(Archive& archive) {
    sync();
    check_log(archive);
    const Canvas replayed = must(canvas_at(archive, must(verify(archive)).entries));
    for (Bot& bot : bots_) {
        require(bot.logged == bot.sent, "an edit is lost");
        require(bot.client.sync() && bot.client.view().canvas() == replayed,
                "a screen differs from the log");
        require(bot.client.take_events().empty(), "a bot has been told of a refusal or a loss");
    }
}

}  // namespace hanji

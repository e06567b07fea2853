#include "server/sequencer/rules.hpp"

#include "server/history/memory_needs.hpp"

namespace hanji::server {

namespace {

template <class... Change>
void write(const NextEntry& next, Author& author, Change... change) {
    const std::uint32_t token = next.entry.command.step_token;
    next.history.write(next.entry, std::move(change)...,
                       token != 0 && token == author.step_token ? author.step : 0);
    author.step_token = token;
    author.step = next.entry.step;
}

}  // namespace

Result<> NextEntry::write_step(Author& author) const {
    HANJI_TRY(history.memory().reserve(bytes_needed_for(entry.diff, entry.rearrangement.get())));
    write(*this, author);
    return {};
}

Result<> NextEntry::write_step(Author& author, ArtworkChange change) const {
    HANJI_TRY(history.memory().reserve(bytes_needed_for(change, history.artwork())));
    write(*this, author, std::move(change));
    return {};
}

}  // namespace hanji::server

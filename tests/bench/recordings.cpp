#include "tests/bench/recordings.hpp"

#include "common/system/environment.hpp"
#include "server/kinds/kinds.hpp"
#include "server/sequencer/journal.hpp"
#include "server/sqlite/room_file.hpp"

namespace hanji::bench {

Edits::Edit Edits::next() {
    constexpr int letters = 26;
    const auto index = static_cast<int>(random_() % cells_.size());
    cells_[index] =
        static_cast<std::uint8_t>((cells_[index] + 1 + random_() % (letters - 1)) % letters);
    return {{index % size_.width, index / size_.width}, static_cast<char>('a' + cells_[index])};
}

Command Edits::next_command() {
    const Edit edit = next();
    return make_command(Verb::put, {edit.place}, {&edit.glyph, 1});
}

void record(const std::filesystem::path& path, std::size_t count, std::size_t per_commit) {
    const auto store = must(server::open_room_file(path));
    auto journal = must(server::Journal::load(*store, {}, {}, server::room_kinds()));
    server::Author author{.name = "bench"};
    Edits edits;
    for (std::size_t done = 1; done <= count; ++done) {
        must(journal.run(edits.next_command(), author, current_time()));
        if (done % per_commit == 0 || done == count)
            journal.saved(must(journal.prepare_commit(done == count).save_to(*store)));
    }
}

}  // namespace hanji::bench

#include "tests/bench/recordings.hpp"

#include "common/system/environment.hpp"
#include "server/kinds/kinds.hpp"
#include "server/sequencer/upkeep.hpp"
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

void append_edit(std::string& bytes, const Edits::Edit& edit) {
    bytes += {static_cast<char>(edit.place.x), 0, static_cast<char>(edit.place.y), 0, edit.glyph};
}

std::string ready_made_batch(std::size_t edits) {
    std::string bytes;
    for (Edits source; edits > 0; --edits) append_edit(bytes, source.next());
    return bytes;
}

std::string script_of_edits(std::size_t count) {
    std::string script;
    for (Edits edits; count > 0; --count) {
        const auto [place, glyph] = edits.next();
        script += fmt::format("put {} {} {}\n", place.x + 1, place.y + 1, glyph);
    }
    return script;
}

std::string script_of_letters(int side) {
    constexpr int block = 256;
    std::string script = fmt::format("new {0} {0}\n", side);
    std::minstd_rand random(4);
    for_each_point(Rect::of({side / block, side / block}), [&](Point which) {
        script += fmt::format("paste {} {} opaque \"", which.x * block + 1, which.y * block + 1);
        for_each_point(Rect::of({block, block}), [&](Point cell) {
            if (cell.x == 0 && cell.y > 0) script += "\\n";
            script += static_cast<char>('a' + random() % 26);
        });
        script += "\"\n";
    });
    return script;
}

void record(const std::filesystem::path& path, std::size_t count, std::size_t per_commit) {
    const auto store = must(server::open_room_file(path));
    auto journal = must(server::Journal::load(*store, {}, {}, server::room_kinds()));
    std::vector<server::Job> jobs;
    server::Upkeep upkeep(nullptr, 0, [&](server::Job job) { jobs.push_back(std::move(job)); });
    server::Author author{.name = "bench"};
    Edits edits;
    for (std::size_t done = 1; done <= count; ++done) {
        must(journal.run(edits.next_command(), author, current_time()));
        if (done % 10'000 == 0) show_progress(fmt::format("recording edit {} of {}", done, count));
        if (done % per_commit != 0 && done != count) continue;
        server::PreparedCommit prepared = journal.prepare_commit();
        upkeep.complete(prepared, journal, /*closing=*/done == count);
        upkeep.saved(must(std::move(prepared).save_to(*store)));
        for (const server::Job& job : std::exchange(jobs, {})) job.run (*store)();
    }
}

}  // namespace hanji::bench

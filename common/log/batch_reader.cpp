#include "common/log/batch_reader.hpp"

#include <algorithm>
#include <numeric>

#include "common/base/allocation_watch.hpp"
#include "common/log/dots.hpp"
#include "common/text/names.hpp"
#include "common/wire/artwork_codec.hpp"
#include "common/wire/canvas_codec.hpp"
#include "common/wire/columns.hpp"
#include "common/wire/command_codec.hpp"
#include "common/wire/packets.hpp"
#include "common/wire/stage_codec.hpp"
#include "proto/log.pb.h"

namespace hanji {
namespace {

tl::unexpected<Error> damaged(Seq seq, const Error& cause) {
    return fail(ErrorKind::damaged, "entry {} is damaged: {}", seq, cause.message);
}

bool columns_agree(const proto::Batch& batch) {
    const int entries = batch.dot_verbs_size();
    const auto dots = entries - std::ranges::count(batch.dot_verbs(), 0U);
    const auto& lengths = batch.run_lengths();
    const auto is_author = [&](std::uint32_t index) {
        return std::cmp_less(index, batch.authors_size());
    };
    return batch.step_distances_size() == entries && batch.details_size() == entries - dots &&
           batch.dot_xs_size() == dots && batch.dot_ys_size() == dots &&
           batch.dot_cells_size() == dots && batch.run_authors_size() == lengths.size() &&
           batch.run_times_size() == lengths.size() && std::ranges::count(lengths, 0U) == 0 &&
           std::accumulate(lengths.begin(), lengths.end(), std::int64_t{0}) == entries &&
           std::ranges::all_of(batch.run_authors(), is_author);
}

}  // namespace

class BatchReader::Columns {
public:
    explicit Columns(TilePool* pool) : palette_(pool != nullptr ? *pool : own_pool_) {}

    Result<> load(const SealedBatch& sealed) {
        // A message keeps its memory when it is cleared, which is only welcome for a small one.
        constexpr std::size_t most_kept = std::size_t{256} * 1024;
        if (std::exchange(bytes_, sealed.bytes.size()) > most_kept) proto::Batch().Swap(&batch_);
        at_ = {};
        AllocationWatch::announce(bytes_);
        if (checksum_of(sealed.bytes, sealed.before.checksum) != sealed.after.checksum) {
            return fail("the checksum of its batch is wrong");
        }
        if (!parse_message(sealed.bytes, batch_) || !columns_agree(batch_) ||
            batch_.dot_verbs().empty() || batch_.first_seq() != sealed.before.seq + 1 ||
            sealed.after.seq != sealed.before.seq + batch_.dot_verbs_size()) {
            return fail("its batch is malformed");
        }
        for (const std::string& author : batch_.authors()) {
            if (author.empty() || author != checked_author_) HANJI_TRY(check_person_name(author));
            checked_author_ = author;
        }
        palette_.clear();
        HANJI_TRY(palette_.add(batch_.palette()));
        verbs_ = span_of(batch_.dot_verbs());
        xs_ = span_of(batch_.dot_xs());
        ys_ = span_of(batch_.dot_ys());
        cells_ = span_of(batch_.dot_cells());
        at_.entries = batch_.dot_verbs_size();
        return {};
    }

    Result<bool> next(Entry& entry, std::optional<Point> touching) {
        while (at_.entries_read < at_.entries) {
            const int index = at_.entries_read++;
            const std::uint32_t verb = verbs_[index];
            if (verb != 0) {
                go_to_next_dot(at_);
                const bool elsewhere =
                    touching && (at_.dot_y != touching->y || at_.dot_x > touching->x ||
                                 at_.dot_x + 1 < touching->x);
                if (elsewhere) continue;
            }
            entry.seq = batch_.first_seq() + index;
            auto read = verb != 0 ? read_dot(verb, entry) : read_detail(entry);
            if (read) read = read_origin(index, entry);
            if (!read) return damaged(entry.seq, read.error());
            return true;
        }
        return false;
    }

    Result<> draw_dots(Artwork& artwork) {
        // On a copy, which the compiler can keep in registers.
        Progress at = at_;
        for (; at.entries_read < at.entries && verbs_[at.entries_read] != 0; ++at.entries_read) {
            go_to_next_dot(at);
            const Cell* cell = cell_of_dot(verbs_[at.entries_read], at);
            if (cell == nullptr) return damaged(batch_.first_seq() + at.entries_read, bad_dot());
            artwork.put(at.dot(), *cell);
        }
        at_ = at;
        return {};
    }

private:
    struct Progress {
        /// 0 unless the batch is sound.
        int entries = 0;
        int entries_read = 0;
        int dots_read = 0;
        int details_read = 0;
        int runs_read = 0;
        int run_end = 0;
        std::uint64_t time_ms = 0;
        std::int64_t dot_x = 0;
        std::int64_t dot_y = 0;

        Point dot() const { return {static_cast<int>(dot_x), static_cast<int>(dot_y)}; }
    };

    static Error bad_dot() { return {"its dot is out of range"}; }

    void go_to_next_dot(Progress& at) const {
        at.dot_x += xs_[at.dots_read];
        at.dot_y += ys_[at.dots_read++];
    }

    /// Null if the dot is not sound.
    const Cell* cell_of_dot(std::uint32_t verb, const Progress& at) const {
        const Cell* cell = palette_.find(cells_[at.dots_read - 1]);
        const bool is_sound = verb <= UINT8_MAX && can_be_dot(static_cast<Verb>(verb)) &&
                              cell != nullptr && at.dot_x >= 0 &&
                              at.dot_x + cell->glyph().width() <= max_canvas_side &&
                              at.dot_y >= 0 && at.dot_y < max_canvas_side;
        return is_sound ? cell : nullptr;
    }

    Result<> read_dot(std::uint32_t verb, Entry& entry) const {
        const Cell* cell = cell_of_dot(verb, at_);
        if (cell == nullptr) return fail(bad_dot());
        make_dot(entry, static_cast<Verb>(verb), at_.dot(), *cell);
        return {};
    }

    Result<> read_detail(Entry& entry) {
        const proto::Detail& detail = batch_.details(at_.details_read++);
        if (!proto::Detail::Effect_IsValid(detail.effect())) return fail("its effect is unknown");
        entry.effect = static_cast<Effect>(detail.effect());
        entry.step_author = detail.step_author();
        if (!entry.step_author.empty()) HANJI_TRY(check_person_name(entry.step_author));
        HANJI_TRY(decode(detail.command(), entry.command));
        entry.rules_state = make_rules_state(detail.rules_state());
        entry.passed_step = detail.passed_step();
        entry.rearrangement.reset();
        if (detail.has_rearrangement()) {
            HANJI_ASSIGN(entry.rearrangement, decode(detail.rearrangement(), palette_, entry.seq));
        }
        entry.change.reset();
        if (detail.has_change()) {
            HANJI_ASSIGN(entry.change, decode(detail.change(), palette_, entry.seq));
        }
        return decode(detail.diff(), palette_, entry.diff);
    }

    /// Who made the entry, when, and in which step.
    Result<> read_origin(int index, Entry& entry) {
        for (; at_.run_end <= index; ++at_.runs_read) {
            at_.run_end += static_cast<int>(batch_.run_lengths(at_.runs_read));
            at_.time_ms += static_cast<std::uint64_t>(batch_.run_times(at_.runs_read));
        }
        if (std::cmp_greater(at_.time_ms, to_ms(latest_entry_time)))
            return fail("its time is out of range");
        entry.time = time_from_ms(static_cast<std::int64_t>(at_.time_ms));
        const auto& author =
            batch_.authors(static_cast<int>(batch_.run_authors(at_.runs_read - 1)));
        if (entry.author != author) entry.author = author;

        const std::uint64_t distance = batch_.step_distances(index);
        if (distance >= entry.seq) return fail("its step starts before the log");
        entry.step = entry.effect <= Effect::redo ? entry.seq - distance : 0;
        return {};
    }

    TilePool own_pool_;
    PaletteReader palette_;
    proto::Batch batch_;
    // The columns that each dot has.
    std::span<const std::uint32_t> verbs_;
    std::span<const std::int32_t> xs_;
    std::span<const std::int32_t> ys_;
    std::span<const std::uint32_t> cells_;
    std::size_t bytes_ = 0;
    std::string checked_author_;
    Progress at_;
};

BatchReader::BatchReader() : columns_(std::make_unique<Columns>(nullptr)) {}
BatchReader::BatchReader(TilePool& pool) : columns_(std::make_unique<Columns>(&pool)) {}
BatchReader::BatchReader(BatchReader&&) noexcept = default;
BatchReader& BatchReader::operator=(BatchReader&&) noexcept = default;
BatchReader::~BatchReader() = default;

Result<> BatchReader::open(const SealedBatch& batch) {
    const auto loaded = columns_->load(batch);
    return loaded ? loaded : damaged(batch.before.seq + 1, loaded.error());
}

Result<bool> BatchReader::next(Entry& entry, std::optional<Point> touching) {
    return columns_->next(entry, touching);
}

Result<> BatchReader::draw_dots(Artwork& artwork) {
    return columns_->draw_dots(artwork);
}

Result<> apply(const SealedBatch& batch, Moment& moment,
               const std::function<void(const Entry&)>& visit) {
    BatchReader reader;
    HANJI_TRY(reader.open(batch));
    for (Entry entry;;) {
        HANJI_TRY(reader.draw_dots(moment.artwork));
        HANJI_ASSIGN(const bool found, reader.next(entry));
        if (!found) return {};
        moment.apply(entry);
        if (visit) visit(entry);
    }
}

}  // namespace hanji

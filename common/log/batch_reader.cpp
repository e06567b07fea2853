#include "common/log/batch_reader.hpp"

#include <algorithm>
#include <numeric>

#include "common/log/dots.hpp"
#include "common/text/names.hpp"
#include "common/wire/artwork_codec.hpp"
#include "common/wire/canvas_codec.hpp"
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
    Result<> load(const SealedBatch& sealed) {
        if (checksum_of(sealed.bytes, sealed.before.checksum) != sealed.after.checksum) {
            return fail("the checksum of its batch is wrong");
        }
        if (!parse_message(sealed.bytes, batch_) || !columns_agree(batch_) ||
            batch_.dot_verbs().empty() || batch_.first_seq() != sealed.before.seq + 1 ||
            sealed.after.seq != sealed.before.seq + batch_.dot_verbs_size()) {
            return fail("its batch is malformed");
        }
        for (const std::string& author : batch_.authors()) HANJI_TRY(check_person_name(author));
        HANJI_ASSIGN(palette_, decode(batch_.palette()));
        return {};
    }

    Result<bool> next(Entry& entry, std::optional<Point> touching) {
        while (entries_read_ < batch_.dot_verbs_size()) {
            const int index = entries_read_++;
            const std::uint32_t verb = batch_.dot_verbs(index);
            if (verb != 0) {
                dot_x_ += batch_.dot_xs(dots_read_);
                dot_y_ += batch_.dot_ys(dots_read_++);
                const bool elsewhere = touching && (dot_y_ != touching->y || dot_x_ > touching->x ||
                                                    dot_x_ + 1 < touching->x);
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

private:
    Result<> read_dot(std::uint32_t verb, Entry& entry) const {
        const std::uint32_t cell = batch_.dot_cells(dots_read_ - 1);
        if (verb > UINT8_MAX || !can_be_dot(static_cast<Verb>(verb)) || cell >= palette_.size() ||
            dot_x_ < 0 || dot_x_ + palette_[cell].glyph().width() > max_canvas_side || dot_y_ < 0 ||
            dot_y_ >= max_canvas_side) {
            return fail("its dot is out of range");
        }
        const Point place{static_cast<int>(dot_x_), static_cast<int>(dot_y_)};
        make_dot(entry, static_cast<Verb>(verb), place, palette_[cell]);
        return {};
    }

    Result<> read_detail(Entry& entry) {
        const proto::Detail& detail = batch_.details(details_read_++);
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
        for (; run_end_ <= index; ++runs_read_) {
            run_end_ += static_cast<int>(batch_.run_lengths(runs_read_));
            time_ms_ += static_cast<std::uint64_t>(batch_.run_times(runs_read_));
        }
        constexpr std::uint64_t year_9999_ms = 253'370'764'800'000;
        if (time_ms_ > year_9999_ms) return fail("its time is out of range");
        entry.time = time_from_ms(static_cast<std::int64_t>(time_ms_));
        entry.author = batch_.authors(static_cast<int>(batch_.run_authors(runs_read_ - 1)));

        const std::uint64_t distance = batch_.step_distances(index);
        if (distance >= entry.seq) return fail("its step starts before the log");
        entry.step = entry.effect <= Effect::redo ? entry.seq - distance : 0;
        return {};
    }

    google::protobuf::Arena arena_;
    proto::Batch& batch_ = *google::protobuf::Arena::CreateMessage<proto::Batch>(&arena_);
    std::vector<Cell> palette_;
    int entries_read_ = 0;
    int dots_read_ = 0;
    int details_read_ = 0;
    int runs_read_ = 0;
    int run_end_ = 0;
    std::uint64_t time_ms_ = 0;
    std::int64_t dot_x_ = 0;
    std::int64_t dot_y_ = 0;
};

BatchReader::BatchReader(std::unique_ptr<Columns> columns) : columns_(std::move(columns)) {}
BatchReader::BatchReader(BatchReader&&) noexcept = default;
BatchReader& BatchReader::operator=(BatchReader&&) noexcept = default;
BatchReader::~BatchReader() = default;

Result<BatchReader> BatchReader::open(const SealedBatch& batch) {
    auto columns = std::make_unique<Columns>();
    if (const auto loaded = columns->load(batch); !loaded) {
        return damaged(batch.before.seq + 1, loaded.error());
    }
    return BatchReader(std::move(columns));
}

Result<bool> BatchReader::next(Entry& entry, std::optional<Point> touching) {
    return columns_->next(entry, touching);
}

}  // namespace hanji

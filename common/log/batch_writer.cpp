#include "common/log/batch_writer.hpp"

#include "common/log/dots.hpp"
#include "common/wire/artwork_codec.hpp"
#include "common/wire/canvas_codec.hpp"
#include "common/wire/command_codec.hpp"
#include "common/wire/stage_codec.hpp"
#include "proto/log.pb.h"

namespace hanji {

struct BatchWriter::Columns {
    google::protobuf::Arena arena;
    proto::Batch& batch = *google::protobuf::Arena::CreateMessage<proto::Batch>(&arena);
    PaletteWriter palette{*batch.mutable_palette()};
    std::unordered_map<std::string, std::uint32_t> authors;
    std::string run_author;
    Time run_time;
    Point last_dot;
};

BatchWriter::BatchWriter(Position start) : start_(start) {}
BatchWriter::BatchWriter(BatchWriter&&) noexcept = default;
BatchWriter& BatchWriter::operator=(BatchWriter&&) noexcept = default;
BatchWriter::~BatchWriter() = default;

void BatchWriter::add_to_run(const Entry& entry) {
    Columns& columns = *columns_;
    proto::Batch& batch = columns.batch;
    if (entry_count_ > 0 && entry.time == columns.run_time && entry.author == columns.run_author) {
        ++*batch.mutable_run_lengths()->rbegin();
        return;
    }
    const auto [author, is_new] = columns.authors.try_emplace(entry.author, batch.authors_size());
    if (is_new) batch.add_authors(entry.author);
    batch.add_run_lengths(1);
    batch.add_run_authors(author->second);
    batch.add_run_times((entry.time - std::exchange(columns.run_time, entry.time)).count());
    columns.run_author = entry.author;
}

void BatchWriter::add_to_footprint(const Entry& entry) {
    entry.for_each_edit([&](PlaneId, const Diff& diff, const Rearrangement* rearrangement) {
        if (entry.change) footprint_.add(diff);
        if (rearrangement == nullptr) return;
        // A cell's history depends on a carry even where that leaves the same value.
        for (const Stage& stage : rearrangement->stages) {
            for (const Carry& carry : stage.carries) footprint_.add(carry.landing());
        }
    });
}

void BatchWriter::add(const Entry& entry) {
    if (!columns_) columns_ = std::make_unique<Columns>();
    proto::Batch& batch = columns_->batch;
    add_to_run(entry);
    ++entry_count_;
    footprint_.add(entry.diff);
    batch.add_step_distances(entry.step == 0 ? 0 : entry.seq - entry.step);

    if (is_dot(entry)) {
        constexpr std::size_t usual_dot_bytes = 6;
        const Point place = entry.command.point();
        const Point moved = place - std::exchange(columns_->last_dot, place);
        batch.add_dot_verbs(static_cast<std::uint32_t>(entry.command.verb));
        batch.add_dot_xs(moved.x);
        batch.add_dot_ys(moved.y);
        batch.add_dot_cells(columns_->palette.index_of(entry.diff.fills.front().cell));
        bytes_ += usual_dot_bytes;
        return;
    }
    batch.add_dot_verbs(0);
    proto::Detail& detail = *batch.add_details();
    detail.set_effect(static_cast<proto::Detail::Effect>(entry.effect));
    encode(entry.command, *detail.mutable_command());
    // The step's id takes the place of the token, which means nothing to anyone but its client.
    detail.mutable_command()->clear_step();
    detail.mutable_command()->clear_hints();
    if (!entry.change) detail.mutable_command()->clear_destination();
    detail.set_passed_step(entry.passed_step);
    if (entry.rearrangement) {
        format_ = std::max(format_, RoomFormat::rearrangements);
        encode(*entry.rearrangement, columns_->palette, *detail.mutable_rearrangement());
    }
    if (entry.change) {
        format_ = RoomFormat::artwork;
        encode(*entry.change, columns_->palette, *detail.mutable_change());
    }
    add_to_footprint(entry);
    if (!entry.diff.empty()) encode(entry.diff, columns_->palette, *detail.mutable_diff());
    if (!entry.step_author.empty()) detail.set_step_author(entry.step_author);
    if (entry.rules_state) detail.set_rules_state(*entry.rules_state);
    bytes_ += detail.ByteSizeLong();
}

SealedBatch BatchWriter::seal() {
    columns_->batch.set_first_seq(start_.seq + 1);
    SealedBatch sealed{.before = start_};
    sealed.bytes.reserve(columns_->batch.ByteSizeLong() + SealedBatch::packet_header_bytes);
    columns_->batch.AppendToString(&sealed.bytes);
    sealed.after = {start_.seq + entry_count_, checksum_of(sealed.bytes, start_.checksum)};
    *this = BatchWriter(sealed.after);
    return sealed;
}

}  // namespace hanji

#include "common/log/batch_writer.hpp"

#include "common/log/dots.hpp"
#include "common/wire/arena.hpp"
#include "common/wire/artwork_codec.hpp"
#include "common/wire/canvas_codec.hpp"
#include "common/wire/columns.hpp"
#include "common/wire/command_codec.hpp"
#include "common/wire/stage_codec.hpp"
#include "proto/log.pb.h"

namespace hanji {

struct BatchWriter::Columns {
    google::protobuf::Arena arena;
    proto::Batch& batch = *new_message<proto::Batch>(arena);
    PaletteWriter palette{*batch.mutable_palette()};
    std::unordered_map<std::string, std::uint32_t> authors;
    std::string run_author;
    Time run_time;
    Point last_dot;
    /// Batch.details, already serialized. Protobuf takes the fields of a message in any order.
    std::string details;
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
    footprint_.add(entry.diff);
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
    add_to_run(entry);
    ++entry_count_;
    return is_dot(entry) ? add_dot(entry) : add_detail(entry);
}

void BatchWriter::add(const DotRun& run) {
    proto::Batch& batch = columns_->batch;
    const std::size_t count = run.dots.size();
    std::vector<std::uint32_t> numbers;
    numbers.reserve(run.palette.size());
    for (const Cell& cell : run.palette) numbers.push_back(columns_->palette.index_of(cell));

    *batch.mutable_run_lengths()->rbegin() += static_cast<std::uint32_t>(count);
    extend(*batch.mutable_step_distances(), count);
    extend(*batch.mutable_dot_verbs(), count, static_cast<std::uint32_t>(Verb::put));
    auto* x = extend(*batch.mutable_dot_xs(), count);
    auto* y = extend(*batch.mutable_dot_ys(), count);
    auto* cell = extend(*batch.mutable_dot_cells(), count);
    Point last = columns_->last_dot;
    Footprint footprint = footprint_;
    for (const auto& [place, value] : run.dots) {
        *x++ = place.x - last.x;
        *y++ = place.y - last.y;
        *cell++ = numbers[value];
        last = place;
        footprint.add(place);
    }
    columns_->last_dot = last;
    footprint_ = footprint;
    entry_count_ += count;
    bytes_ += count * usual_dot_bytes;
}

void BatchWriter::add_dot(const Entry& entry) {
    proto::Batch& batch = columns_->batch;
    const Fill& written = entry.diff.fills.front();
    const Point place = written.area.origin();
    const Point moved = place - std::exchange(columns_->last_dot, place);
    footprint_.add(place);
    if (written.cell.is_left_half()) footprint_.add(place + Point{1, 0});
    batch.add_step_distances(entry.seq - entry.step);
    batch.add_dot_verbs(static_cast<std::uint32_t>(entry.command.verb));
    batch.add_dot_xs(moved.x);
    batch.add_dot_ys(moved.y);
    batch.add_dot_cells(columns_->palette.index_of(written.cell));
    bytes_ += usual_dot_bytes;
}

// Each stencil is a Detail's diff of its own, which protobuf merges with the others. So a large
// diff is never in memory both as messages and as bytes.
void BatchWriter::add_stencils(const Diff& diff) {
    std::string& bytes = columns_->details;
    // Reserve generously: growing would copy the bytes, and untouched memory costs nothing.
    constexpr std::size_t bytes_for_columns = std::size_t{256} * 1024;
    std::size_t expected = bytes.size();
    for (const Stencil& stencil : diff.stencils)
        expected += 2 * sizeof(TileMask) + (stencil.cells.is_uniform() ? 0 : 4 * cells_per_tile);
    if (expected > bytes_for_columns) bytes.reserve(expected + bytes_for_columns);
    proto::Detail part;
    proto::Stencil& encoded = *part.mutable_diff()->add_stencils();
    for (const Stencil& stencil : diff.stencils) {
        encode(stencil, columns_->palette, encoded);
        std::ignore = part.AppendToString(&bytes);
    }
}

void BatchWriter::add_detail(const Entry& entry) {
    columns_->batch.add_step_distances(entry.step == 0 ? 0 : entry.seq - entry.step);
    columns_->batch.add_dot_verbs(0);
    proto::Detail detail;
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
    if (!entry.diff.empty())
        encode_without_stencils(entry.diff, columns_->palette, *detail.mutable_diff());
    if (!entry.step_author.empty()) detail.set_step_author(entry.step_author);
    if (entry.rules_state) detail.set_rules_state(*entry.rules_state);

    std::string& bytes = columns_->details;
    const std::size_t start = bytes.size();
    std::ignore = detail.AppendToString(&bytes);
    if (!entry.diff.stencils.empty()) add_stencils(entry.diff);
    bytes.insert(start, start_of_field(proto::Batch::kDetailsFieldNumber, bytes.size() - start));
    bytes_ += bytes.size() - start;
}

SealedBatch BatchWriter::seal() {
    columns_->batch.set_first_seq(start_.seq + 1);
    SealedBatch sealed{.before = start_, .bytes = std::move(columns_->details)};
    std::ignore = columns_->batch.AppendToString(&sealed.bytes);
    sealed.after = {start_.seq + entry_count_, checksum_of(sealed.bytes, start_.checksum)};
    *this = BatchWriter(sealed.after);
    return sealed;
}

}  // namespace hanji

#include <random>

#include <zstd.h>

#include "common/drawing/mirror.hpp"
#include "common/drawing/table.hpp"
#include "common/log/sealed.hpp"
#include "common/wire/canvas_codec.hpp"
#include "proto/log.pb.h"
#include "tests/support/checks.hpp"

using namespace hanji;

namespace {

struct Random {
    int below(int limit) { return static_cast<int>(engine() % limit); }
    Point within(Size size) { return {below(size.width), below(size.height)}; }

    std::mt19937 engine{3};
};

/// Compares cell by cell, so as not to rely on the shortcuts of operator==.
bool has_same_cells(const Canvas& a, const Canvas& b) {
    return a.size() == b.size() &&
           !any_point(a.bounds(), [&](Point place) { return a.at(place) != b.at(place); });
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(tiles_suite, Random)

BOOST_AUTO_TEST_CASE(every_set_of_instructions_finds_the_same_cells) {
    ByteGrid a{};
    ByteGrid b{};
    std::ranges::generate(a, [&] { return below(32); });
    std::ranges::generate(b, [&] { return below(2) * 128 + below(8); });
    std::vector<std::uint8_t> table(32);
    std::ranges::generate(table, [&] { return below(256); });
    for (const Instructions chosen : {Instructions::widest, Instructions::portable}) {
        const TileMask with_130 = bytes_equal_to(b, 130, chosen);
        const TileMask alike = bytes_alike(a, b, 1, chosen);
        const ByteGrid found = looked_up(a, table, chosen);
        BOOST_TEST(!any_point(whole_tile, [&](Point place) {
            const int cell = IndexGrid::number_of(place);
            return with_130.contains(place) != (b[cell] == 130) ||
                   alike.contains(place) != (a[cell] == b[cell + 1]) ||
                   found[cell] != table[a[cell]];
        }));
        BOOST_TEST(with_130.count() == std::count(b.begin(), b.begin() + cells_per_tile, 130));
    }
    BOOST_TEST(TileMask::of(whole_tile).count() == cells_per_tile);
}

BOOST_AUTO_TEST_CASE(bytes_are_gathered_from_a_mask_and_spread_back) {
    ByteGrid bytes{};
    std::ranges::generate(bytes, [&] { return 1 + below(255); });
    for (const int holes : {0, 1, 100, 10'000}) {
        TileMask missing;
        for (int hole = 0; hole < holes; ++hole) missing.add(within(whole_tile.size()));
        const TileMask mask = TileMask::of(whole_tile) - missing;
        const ByteGrid gathered = gathered_bytes(bytes, mask);
        const ByteGrid spread = spread_bytes(gathered, mask);
        int next = 0;
        BOOST_TEST(!any_point(whole_tile, [&](Point place) {
            const int cell = IndexGrid::number_of(place);
            if (!mask.contains(place)) return spread[cell] != 0;
            return gathered[next++] != bytes[cell] || spread[cell] != bytes[cell];
        }));
    }
}

BOOST_AUTO_TEST_CASE(blocks_move_and_flip_across_tiles_as_their_cells_would) {
    for (std::uint32_t round = 0; round < 24; ++round) {
        const Canvas before = noise({150, 140}, round % 4 == 0 ? 5000 : 6, round);
        const Rect area = round < 6 ? before.bounds()
                                    : Rect::spanning(within(before.size()), within(before.size()));
        Carry carry{area, round % 3 == 0 ? within(before.size()) : area.origin()};
        if (round % 3 != 0) carry.mirror = static_cast<Axis>(round % 3 - 1);

        Canvas wanted = before;
        wanted.fill(area, Cell());
        for_each_point(area, [&](Point place) {
            const Cell& cell = before.at(place);
            wanted.put(carry.image(place), carry.mirror ? mirrored(cell, *carry.mirror) : cell);
        });
        const Command command =
            carry.mirror
                ? make_command(Verb::flip, {area.origin(), area.last()}).with(*carry.mirror)
                : make_command(Verb::move, {area.origin(), area.last(), carry.to});
        const Edit edit = must(edit_of(before, command));
        Canvas by_diff = before;
        by_diff.apply(edit.diff);
        BOOST_TEST(has_same_cells(by_diff, wanted), "round " << round);
        Canvas by_stage = before;
        apply_stage(edit.rearrangement->stages.at(0), by_stage);
        BOOST_TEST(has_same_cells(by_stage, wanted), "round " << round);
    }
}

BOOST_AUTO_TEST_CASE(a_checkpoint_in_parts_is_one_picture_to_protobuf) {
    // It has more values than the writer remembers, and later parts use the early ones again.
    Canvas canvas = noise({640, 128}, 10'000'000);
    canvas.resize({640, 192});
    canvas.copy(Canvas(canvas), Rect::of({640, 64}), {0, 128});
    const Checkpoint checkpoint = Checkpoint::of({Artwork(canvas)}, 7);
    BOOST_TEST(has_same_cells(must(checkpoint.unpack()).canvas(), canvas));

    std::string bytes(16 << 20, '\0');
    bytes.resize(ZSTD_decompress(bytes.data(), bytes.size(), checkpoint.bytes.data(),
                                 checkpoint.bytes.size()));
    proto::Moment merged;
    BOOST_TEST_REQUIRE(merged.ParseFromString(bytes));
    BOOST_TEST(merged.seq() == 7U);
    BOOST_TEST(merged.picture().least_index() > 0U);
    merged.mutable_picture()->clear_least_index();
    BOOST_TEST(has_same_cells(must(decode(merged.picture())), canvas));
}

BOOST_AUTO_TEST_CASE(noise_is_decoded_whatever_the_length_of_its_palette) {
    // Up to 128 values have numbers of one byte, and are written a cell at a time.
    for (const std::uint32_t values : {2, 26, 127, 128, 129, 256, 257}) {
        const Canvas canvas = noise({180, 100}, values);
        proto::Picture picture;
        encode(canvas, picture);
        BOOST_TEST(has_same_cells(must(decode(picture)), canvas), values << " values");
    }
}

BOOST_AUTO_TEST_CASE(a_large_layer_comes_back_from_its_parts) {
    const Size size{512, 320};
    Structure structure;
    structure.layers.push_back({.id = 5, .name = "top"});
    const Artwork artwork = must(Artwork::make(size, structure, {{{5, 0}, noise(size, 200)}}));
    BOOST_TEST((must(Checkpoint::of({artwork}, 1).unpack()).artwork == artwork));
}

BOOST_AUTO_TEST_CASE(equal_tiles_are_shared_when_they_are_decoded) {
    const Canvas two = noise({128, 64}, 1'000'000);
    Canvas canvas({128, 256});
    for (int y = 0; y < 256; y += 64) canvas.copy(two, two.bounds(), {0, y});
    const Canvas decoded = must(Checkpoint::of({Artwork(canvas)}, 1).unpack()).canvas();
    BOOST_TEST(has_same_cells(decoded, canvas));
    BOOST_TEST(decoded.tile({0, 3}).is_copy_of(decoded.tile({0, 0})));
    BOOST_TEST(decoded.tile({1, 2}).is_copy_of(decoded.tile({1, 1})));
    BOOST_TEST(!decoded.tile({1, 0}).is_copy_of(decoded.tile({0, 0})));
}

BOOST_AUTO_TEST_CASE(runs_need_not_be_packed_but_must_fit_their_cells) {
    using namespace std::string_literals;
    const auto decoded = [](const std::string& stencil) {
        proto::Picture picture;
        encode(drawn("new 3 1\ntext 1 1 abb"), picture);
        BOOST_TEST_REQUIRE(picture.mutable_stencils(0)->ParseFromString(stencil));
        return decode(picture).map(rows_of);
    };
    BOOST_TEST(must(decoded("\x22\x04\x02\x01\x01\x00"s)) == "bba");
    BOOST_TEST(must(decoded("\x20\x02\x20\x01\x20\x01\x20\x00"s)) == "bba");
    BOOST_TEST(must(decoded("\x22\x06\x01\x01\x01\x01\x01\x00"s)) == "bba");
    BOOST_TEST(fails_with(decoded("\x22\x06\x01\x01\x01\x02\x01\x00"s), "bad run"));
    BOOST_TEST(fails_with(decoded("\x22\x02\x02\x01"s), "too few values"));
    BOOST_TEST(fails_with(decoded("\x22\x02\x04\x01"s), "too many values"));
    BOOST_TEST(fails_with(decoded("\x22\x02\x03\x02"s), "bad run"));
    BOOST_TEST(fails_with(decoded("\x22\x02\x03\x81"s), "bad run"));
    BOOST_TEST(fails_with(decoded("\x22\x01\x03"s), "bad run"));
}

BOOST_AUTO_TEST_SUITE_END()

#include "server/history/patch_index.hpp"

#include <deque>
#include <random>
#include <ranges>

#include "tests/support/checks.hpp"

using namespace hanji;
using server::Patch;

namespace {

/// An index, beside a list that is searched from end to end.
struct Patches {
    struct Listed {
        Patch patch;
        bool live = true;
    };

    int below(int limit) { return static_cast<int>(random() % limit); }

    /// Most lie in one corner, so that whole blocks of them can be passed over.
    void add() {
        const int kind = below(400);
        const Point place = kind < 12 ? Point{below(130), below(130)} : Point{below(3), below(3)};
        const Size size = kind == 0 ? Size{1 + below(3000), 1} : Size{1, kind == 1 ? 100 : 1};
        Stencil& stencil = stencils.emplace_back(Stencil{tile_of(place)});
        stencil.mask.add(Point{0, 0});
        stencil.mask.add(Point{below(64), 63});
        ++newest;
        list.push_back({kind == 2    ? Patch(newest, 0, stencil)
                        : kind > 200 ? Patch(newest, 0, Rect::at({0, 70}, {2000, 1}))
                                     : Patch(newest, 0, Rect::at(place, size))});
        index.add(list.back().patch);
    }

    void check_search() {
        const Point tile{below(2), below(2)};
        const TileMask mask = TileMask::of(Rect::spanning({below(64), below(64)}, {below(64), 63}));
        const Patch limit(newest + 1 - below(2) * below(static_cast<int>(list.size())), 0);
        std::vector<Seq> wanted;
        for (const auto& [patch, live] : std::views::reverse(list)) {
            const Rect part = within_tile(patch.bounds(), tile);
            const bool covers =
                mask.overlaps(part) && (patch.mask() == nullptr || !(mask & *patch.mask()).empty());
            if (live && patch < limit && covers) wanted.push_back(patch.seq());
        }
        std::vector<Seq> found;
        index.visit_down(tile, mask, limit, [&](const Patch& patch) {
            found.push_back(patch.seq());
            return true;
        });
        BOOST_TEST_REQUIRE((found == wanted));
        hits += found.size();
    }

    std::mt19937 random{11};
    server::PatchIndex index;
    std::deque<Listed> list;
    std::deque<Stencil> stencils;
    Seq newest = 0;
    std::size_t hits = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(patch_index_suite, Patches)

BOOST_AUTO_TEST_CASE(a_search_finds_just_the_live_patches_over_its_cells) {
    for (int round = 0; round < 60; ++round) {
        for (int count = 300 + below(300); count > 0; --count) add();
        for (int count = below(200); count > 0; --count, list.pop_back())
            index.remove_newest(list.back().patch);
        for (int count = below(round < 40 ? 100 : 900); count > 0; --count, list.pop_front())
            index.remove_oldest(list.front().patch);
        for (int search = 0; search < 5; ++search) {
            for (int count = below(100); count > 0; --count) {
                auto& [patch, live] = list[below(static_cast<int>(list.size()))];
                index.set_live(patch, live = !live);
            }
            check_search();
        }
    }
    BOOST_TEST(hits > 1000U);
}

BOOST_AUTO_TEST_SUITE_END()

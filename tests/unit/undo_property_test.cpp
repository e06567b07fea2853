// Random commands by several people, against a naive model. A failure prints its smallest case.

#include <iostream>

#include <rapidcheck.h>

#include "common/log/log_reader.hpp"
#include "common/log/verify.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"
#include "tests/support/naive_moves.hpp"
#include "tests/support/naive_room.hpp"

using namespace hanji;

namespace {

/// Who acts, with which step token, and a script line or "crash".
using Act = std::tuple<int, int, std::string>;

rc::Gen<int> between(int low, int high) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

/// How often each kind of line is wanted, and what makes one.
using Kinds = std::vector<std::pair<int, std::function<std::string()>>>;

Act one_of(const Kinds& kinds) {
    std::vector<std::size_t> weighted;
    for (std::size_t index = 0; index < kinds.size(); ++index)
        weighted.insert(weighted.end(), kinds[index].first, index);
    return Act{*between(0, 2), *between(0, 2), kinds[*rc::gen::elementOf(weighted)].second()};
}

rc::Gen<Act> acts(Size size) {
    return rc::gen::exec([size] {
        const auto point = [&] {
            return fmt::format("{} {}", *between(0, size.width), *between(1, size.height + 1));
        };
        const auto some_size = [&] {
            return fmt::format("{} {}", *between(1, size.width), *between(1, size.height));
        };
        const char glyph = *rc::gen::element('a', 'b', 'O', '~');
        const Kinds kinds = {
            {5, [&] { return fmt::format("put {} {}", point(), glyph); }},
            {5, [&] { return fmt::format("rect {} {} {}", point(), point(), glyph); }},
            {4, [&] { return fmt::format("fill {} {}", point(), glyph); }},
            {1, [&] { return "inc " + point(); }},
            {1, [&] { return *rc::gen::element<std::string>("new ", "I ") + some_size(); }},
            {2, [&] { return "resize " + some_size(); }},
            {1, [] { return *rc::gen::element<std::string>("clear", "crash"); }},
            {7, [] { return *rc::gen::element<std::string>("undo", "undo mine"); }},
            {5, [] { return *rc::gen::element<std::string>("redo", "redo mine"); }},
        };
        return one_of(kinds);
    });
}

/// The glyph of a write is left for play_moves() to add.
rc::Gen<Act> moving_acts(Size size) {
    return rc::gen::exec([size] {
        const auto point = [&] {
            return fmt::format("{} {}", *between(1, size.width + 1), *between(1, size.height + 1));
        };
        const auto line = [&] {
            return *between(0, 1) == 0 ? fmt::format("row {}", *between(1, size.height))
                                       : fmt::format("col {}", *between(1, size.width));
        };
        const Kinds kinds = {
            {5, [&] { return fmt::format("put {} ", point()); }},
            {3, [&] { return fmt::format("rect {} {} ", point(), point()); }},
            {4, [&] { return fmt::format("move {} {} {}", point(), point(), point()); }},
            {1, [&] { return fmt::format("flip {} {} across", point(), point()); }},
            {3, [&] { return *rc::gen::element<std::string>("insert ", "delete ") + line(); }},
            {1, [] { return *rc::gen::element<std::string>("revert ann", "revert bob", "crash"); }},
            {7, [] { return *rc::gen::element<std::string>("undo", "undo mine", "undo mine"); }},
            {4, [] { return *rc::gen::element<std::string>("redo", "redo mine"); }},
        };
        return one_of(kinds);
    });
}

server::RoomLimits limits_with(std::size_t window) {
    return {.sequencer = {.journal = {.undo = {.steps = window}, .checkpoint_spacing = 200}}};
}

void play_moves(Size size, std::size_t window) {
    ManualRoom room(limits_with(window));
    const std::array members = {&room.join("ann"), &room.join("bob"), &room.join("cy")};
    room.run(*members[0], fmt::format("new {} {}", size.width, size.height));
    std::size_t written = 0;
    for (const auto& [who, token, line] :
         *rc::gen::container<std::vector<Act>>(moving_acts(size))) {
        if (line == "crash") {
            room.restart();
        } else {
            Command command =
                command_of(line.ends_with(' ') ? line + NaiveMoves::glyph_number(written++) : line);
            command.step_token = token;
            std::ignore = members[who]->session.try_send(command);
        }
        room.settle();
    }
    NaiveMoves model;
    Canvas canvas;
    must(for_each_entry(room.store, 0, must(verify(room.store)).entries, [&](const Entry& entry) {
        canvas.apply(entry.diff);
        RC_LOG() << entry.seq << ' ' << rows_of(canvas) << '\n';
        RC_ASSERT(model.check(entry, canvas, entry.seq - 1) == "");
        return Result<>();
    }));
    for (auto* member : members) RC_ASSERT(member->session.view().canvas() == canvas);
}

void play(Size size, std::size_t window) {
    ManualRoom room(limits_with(window));
    // Two of the three clients share a name, and so their steps.
    const std::array<std::string, 3> names = {"ann", "bob", "ann"};
    const std::array members = {&room.join(names[0]), &room.join(names[1]), &room.join(names[2])};
    NaiveRoom model(window);
    std::vector<std::string> pictures = {model.rows()};

    auto script = *rc::gen::container<std::vector<Act>>(acts(size));
    script.insert(script.begin(), {0, 0, fmt::format("new {} {}", size.width, size.height)});
    for (const auto& [who, token, line] : script) {
        if (line == "crash") {
            room.restart();
            continue;
        }
        Command command = command_of(line);
        command.step_token = token;
        std::ignore = members[who]->session.try_send(command);
        room.settle();
        const bool accepted = model.run(names[who], who, command);
        RC_ASSERT(take_refusals(members[who]->session).empty() == accepted);
        if (accepted) pictures.push_back(model.rows());
        for (auto* member : members)
            RC_ASSERT(rows_of(member->session.view().canvas()) == pictures.back());
    }
    RC_ASSERT(must(verify(room.store)).entries == pictures.size() - 1);
    for (Seq seq = 0; seq < pictures.size(); ++seq)
        RC_ASSERT(rows_of(must(canvas_at(room.store, seq))) == pictures[seq]);
}

bool holds(Size size, std::size_t window, int runs, int longest, decltype(play)* property = play) {
    const auto result = rc::detail::checkTestable(
        [=] { property(size, window); }, rc::detail::TestMetadata{},
        rc::detail::TestParams{.seed = 2026, .maxSuccess = runs, .maxSize = longest});
    rc::detail::printResultMessage(result, std::cerr);
    return result.is<rc::detail::SuccessResult>();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(undo_property_suite)

BOOST_AUTO_TEST_CASE(on_a_crowded_canvas) {
    BOOST_TEST(holds({4, 3}, 1000, 150, 100));
}

BOOST_AUTO_TEST_CASE(with_steps_leaving_the_window) {
    BOOST_TEST(holds({4, 3}, 4, 150, 100));
}

BOOST_AUTO_TEST_CASE(across_tiles) {
    BOOST_TEST(holds({70, 67}, 6, 6, 30));
}

BOOST_AUTO_TEST_CASE(with_patches_in_the_coarse_grids) {
    BOOST_TEST(holds({1300, 1}, 8, 12, 40));
}

BOOST_AUTO_TEST_CASE(with_cells_that_move) {
    BOOST_TEST(holds({5, 3}, 1000, 1500, 60, play_moves));
}

BOOST_AUTO_TEST_CASE(with_moves_leaving_the_window) {
    BOOST_TEST(holds({5, 3}, 4, 1500, 60, play_moves));
}

BOOST_AUTO_TEST_CASE(with_cells_that_move_across_tiles) {
    BOOST_TEST(holds({140, 2}, 8, 100, 30, play_moves));
}

BOOST_AUTO_TEST_SUITE_END()

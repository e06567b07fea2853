// Random commands by several people, against a naive model. A failure prints its smallest case.

#include <rapidcheck.h>

#include "common/log/log_reader.hpp"
#include "common/log/verify.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"
#include "tests/support/naive_room.hpp"

using namespace hanji;

namespace {

/// Who acts, with which step token, and a script line or "crash".
using Act = std::tuple<int, int, std::string>;

rc::Gen<int> between(int low, int high) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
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
        const std::vector<std::pair<int, std::function<std::string()>>> kinds = {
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
        std::vector<std::size_t> weighted;
        for (std::size_t index = 0; index < kinds.size(); ++index)
            weighted.insert(weighted.end(), kinds[index].first, index);
        return Act{*between(0, 2), *between(0, 2), kinds[*rc::gen::elementOf(weighted)].second()};
    });
}

void play(Size size, std::size_t window) {
    ManualRoom room(
        {.sequencer = {.journal = {.undo = {.steps = window}, .checkpoint_spacing = 200}}});
    // Two of the three clients share a name, and so their steps.
    const std::array<std::string, 3> names = {"ann", "bob", "ann"};
    const std::array members = {&room.join(names[0]), &room.join(names[1]), &room.join(names[2])};
    NaiveRoom model(window);
    std::vector<std::string> pictures = {model.rows()};

    auto script = *rc::gen::container<std::vector<Act>>(acts(size));
    script.insert(script.begin(), {0, 0, fmt::format("new {} {}", size.width, size.height)});
    for (const auto& [who, token, line] : script) {
        if (line == "crash") {
            room.crash();
            for (auto* member : members) must(room.connect(*member));
            room.settle();
            continue;
        }
        Command command = command_of(line);
        command.step_token = token;
        members[who]->session.try_send(command);
        room.settle();
        const bool accepted = model.run(names[who], who, command);
        RC_ASSERT(take_refusals(members[who]->session).empty() == accepted);
        if (accepted) pictures.push_back(model.rows());
        for (auto* member : members)
            RC_ASSERT(rows_of(member->session.view().canvas) == pictures.back());
    }
    RC_ASSERT(must(verify(room.store)).entries == pictures.size() - 1);
    for (Seq seq = 0; seq < pictures.size(); ++seq)
        RC_ASSERT(rows_of(must(canvas_at(room.store, seq))) == pictures[seq]);
}

bool holds(Size size, std::size_t window, int runs, int longest) {
    const auto result = rc::detail::checkTestable(
        [=] { play(size, window); }, rc::detail::TestMetadata{},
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

BOOST_AUTO_TEST_SUITE_END()

#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"

using namespace hanji;
using namespace std::chrono_literals;

namespace {

/// A kind that the server has never heard of. `sit` sets an alarm, which rings a minute later.
class AlarmRules : public server::Rules {
public:
    bool recognises(const RulesState& state) const override { return state != nullptr; }
    bool has_command(Verb verb) const override { return verb == Verb::sit; }
    std::string refusal_of_other_commands() const override { return "this is an alarm"; }
    std::string own_name() const override { return "alarm"; }

    Result<> run(const server::NextEntry& next, server::Author& /*author*/) const override {
        next.entry.rules_state = make_rules_state(std::to_string(to_ms(next.now + 1min)));
        next.entry.diff.clear();
        next.history.set_up(next.entry);
        return {};
    }

    std::optional<Time> deadline(const RulesState& state) const override {
        return *state == "rung" ? std::nullopt : std::optional(time_from_ms(std::stoll(*state)));
    }

    void expire(const server::NextEntry& next, bool outage) const override {
        next.entry.command = make_command(Verb::say, {}, outage ? "late" : "on time");
        next.entry.rules_state = make_rules_state("rung");
        next.history.note(next.entry);
    }
};

struct WithAlarms {
    std::string last_chat_line() {
        const Notes notes = ann.session.view().notes;
        return notes.chat().empty() ? ""
                                    : notes.chat().back().author + ": " + notes.chat().back().text;
    }

    AlarmRules alarm;
    std::array<const server::Rules*, 2> kinds = {&server::drawing_rules(), &alarm};
    ManualRoom room{{}, kinds};
    ManualRoom::Member& ann = room.join("ann");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(rules_suite, WithAlarms)

BOOST_AUTO_TEST_CASE(a_kind_from_outside_gets_its_commands_and_its_deadline) {
    room.run(ann, "omok\nsit\nput 1 1 a\nrestore 0\nsay hello");
    BOOST_TEST(
        take_refusals(ann.session) ==
        "no kind of room on this server has that command\nthis is an alarm\nthis is an alarm\n");
    BOOST_TEST(last_chat_line() == "ann: hello");
    BOOST_TEST((room.room().deadline() == room.now + 1min));
    room.now += 1min;
    room.settle();
    BOOST_TEST(last_chat_line() == "alarm: on time");
    BOOST_TEST(!room.room().deadline().has_value());
}

BOOST_AUTO_TEST_CASE(after_a_restart_a_deadline_waits_for_somebody) {
    room.run(ann, "sit");
    room.crash();
    BOOST_TEST(!room.room().deadline().has_value());
    must(room.connect(ann));
    room.settle();
    BOOST_TEST(last_chat_line() == "alarm: late");
}

BOOST_AUTO_TEST_CASE(a_room_of_an_unknown_kind_is_shown_and_left_alone) {
    room.run(ann, "sit");
    kinds.back() = &server::omok_rules();
    room.crash();
    must(room.connect(ann));
    room.run(ann, "put 1 1 a\nsay hello");
    BOOST_TEST(contains(take_refusals(ann.session), "does not know the room's kind"));
    BOOST_TEST(last_chat_line() == "ann: hello");
}

BOOST_AUTO_TEST_SUITE_END()

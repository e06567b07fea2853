#include "server/access/keyring.hpp"

#include <atomic>
#include <future>
#include <semaphore>

#include "tests/support/checks.hpp"

using namespace hanji;

namespace {

/// Once it is stalled, each save waits to be let through.
class SlowKeyring : public server::Keyring {
public:
    std::atomic<bool> is_stalled = false;
    std::counting_semaphore<> syncing{0};
    std::counting_semaphore<> let_through{0};

private:
    Result<> save(const Stored& /*stored*/, const std::string& /*room*/) override {
        return letting_readers_in([&] {
            if (!is_stalled) return Result<>();
            syncing.release();
            let_through.acquire();
            return Result<>();
        });
    }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(keyring_suite)

BOOST_AUTO_TEST_CASE(known_people_are_admitted_while_it_syncs_and_a_new_name_has_one_holder) {
    SlowKeyring keyring;
    keyring.advertise({.server = {.port = 1}, .fingerprint = std::string(24, 'A')});
    const std::string token = must(Address::parse(must(keyring.invite_operator(false)))).token;
    const auto admit = [&](const char* name, const char* identity) {
        return keyring.admit({.room = "main", .name = name, .token = token, .identity = identity});
    };
    must(admit("ann", "ann's"));
    must(keyring.open_room("main", {.id = 1}, true));

    keyring.is_stalled = true;
    auto bob = std::async(std::launch::async, admit, "bob", "bob's");
    keyring.syncing.acquire();
    auto impostor = std::async(std::launch::async, admit, "Bob", "another's");
    BOOST_TEST(admit("ann", "ann's").has_value());
    BOOST_TEST(keyring.open_room("main", {.id = 1}, false).has_value());
    keyring.let_through.release();
    BOOST_TEST(bob.get().has_value());
    BOOST_TEST(fails_with(impostor.get(), "belongs to somebody else"));
}

BOOST_AUTO_TEST_SUITE_END()

#pragma once

#include <deque>
#include <random>
#include <set>

#include "server/room/room.hpp"
#include "tests/simulation/recording_store.hpp"
#include "tests/support/must.hpp"

namespace hanji {

/// What the parts of one simulation share.
struct Environment {
    std::mt19937_64 random;
    Time now = time_from_ms(1'700'000'000'000);
    server::RoomLimits limits;
    std::unique_ptr<RecordingStore> store = std::make_unique<RecordingStore>(1);
    /// No new faults happen, and whatever is sent arrives whole.
    bool is_healing = false;

    int below(int limit) { return static_cast<int>(random() % limit); }
    /// Removes some of the bytes, or when healing all.
    std::string take_some(std::string& bytes);
    server::StoredRoom load_room() const;
};

/// A room's jobs, which run on several threads and so finish in any order.
class JobPool {
public:
    void add(std::vector<server::Job> jobs);
    /// Takes one job a stage further: it reads the log, or gives the room its result.
    void advance(Environment& environment, Archive& archive);

private:
    std::deque<server::Job> jobs_;
    std::deque<std::function<void()>> results_;
};

/// A room on one server, from its loading until its closing.
struct Entrance {
    /// Null once it has closed, and its connections with it.
    server::RoomFront* front = nullptr;
    bool is_frozen = false;
    /// The peers that it has given up, and whose clients have yet to notice.
    std::set<server::PeerId> dropped;

    void tick();
};

/// Whatever serves the simulation's one room.
class Servers {
public:
    virtual ~Servers() = default;

    /// Where a new connection gets to. Null if the room does not open there now.
    virtual std::shared_ptr<Entrance> dial() = 0;
    /// Whether it may end a connection that behaves, and ask the client to come back.
    virtual bool may_dismiss() const = 0;

    virtual void run() = 0;
    virtual void advance_job() = 0;
    virtual void finish_commit() = 0;
    /// Pulse::tick_time has passed.
    virtual void tick() = 0;

    virtual void fail_commit() = 0;
    /// One process dies, or suffers some other fault.
    virtual void break_one() = 0;
    /// Every process dies. A commit that is under way may have landed.
    virtual void crash_all() = 0;

    /// Mends every fault, and does some of everything.
    virtual void heal() = 0;
    virtual bool is_saving() const = 0;
    /// Of each server that shows the room.
    virtual std::vector<const server::Feed*> feeds() const = 0;
};

}  // namespace hanji

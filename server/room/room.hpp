#pragma once

#include "server/audience/audience.hpp"
#include "server/peer/room_front.hpp"
#include "server/room/members.hpp"
#include "server/sequencer/sequencer.hpp"

namespace hanji::server {

struct RoomLimits {
    SequencerLimits sequencer;
    AudienceLimits audience;
};

/// A sequencer and an audience, joined so that nothing is shown before it is durable. It also
/// carries out owners' orders. It has no I/O or clock.
///
/// Its host feeds it bytes, calls work(), stores its commits one at a time, runs its jobs, and
/// sends what pull() gives for each peer that it has woken. The parts describe each call.
class Room final : public RoomFront, private Sequencer::Delegate {
public:
    /// Without `administer`, owners can only kick.
    Room(StoredRoom stored, RoomLimits limits, const RoomAccess& access = {},
         Administer administer = {});

    Result<PeerId> join(const Hello& hello, Time now) override;
    void leave(PeerId id) override;

    bool wants_input(PeerId id) const override { return sequencer_.wants_input(id); }
    void receive(PeerId id, std::string_view bytes) override;
    /// The peer has sent something that is not for receive().
    void heard(PeerId id) { audience_.heard(id); }
    // These do not wait behind the peer's commands, as they would in receive().
    void moved_cursor(PeerId id, CursorPlace cursor) override { audience_.move_cursor(id, cursor); }
    void described_file(PeerId id, SharedFile file) override;
    std::vector<PeerId> tick() override;

    /// Every `now` is a steady time. Entries are dated that much later, by the system's clock.
    void set_calendar_ahead(Duration ahead) { sequencer_.set_calendar_ahead(ahead); }
    void work(Time now);
    bool has_work() const {
        return sequencer_.has_work() || !jobs_.empty() || audience_.has_jobs();
    }
    std::optional<Time> deadline() const;
    std::vector<Job> take_jobs();

    std::optional<PreparedCommit> take_commit(Time now, bool closing = false);
    void saved(Receipt receipt);
    void save_failed(const Error& cause, StoredRoom stored, Time now);

    std::vector<PeerId> take_woken() override { return audience_.take_woken(); }
    bool has_woken() const override { return audience_.has_woken(); }
    bool pull(PeerId id, std::vector<Packet>& packets) override;
    const Feed& feed() const { return audience_.feed(); }

private:
    /// A batch on its way to the store, with the room after it.
    struct Saving {
        Position after;
        Moment moment;
    };

    void asked(PeerId id, const proto::Request& request) override;
    bool awaits_replies(PeerId id) const override { return audience_.awaits_replies(id); }
    // Serve this peer first, so that reading its next commands does not wait for everyone else.
    void used_up_input(PeerId id) override { audience_.wake_first(id); }
    void ended(PeerId id, const Error& cause) override { dismiss(id, cause); }
    void start(Job job) override { jobs_.push_back(std::move(job)); }

    void dismiss(PeerId id, const Error& cause);
    /// On success, a reply has been given or will be.
    Result<> start_order(PeerId id, const proto::Request& request);
    Result<> kick(const std::string& name, PeerId by);
    void enforce(const Decision& decision);

    Audience audience_;
    Sequencer sequencer_;
    Members members_;
    Administer administer_;
    std::uint64_t policy_version_ = 0;
    std::vector<Job> jobs_;
    std::optional<Saving> saving_;
    /// With a crowd, the next batch collects until then, unless it is full.
    Time next_commit_;
    bool is_collecting_ = false;
};

}  // namespace hanji::server

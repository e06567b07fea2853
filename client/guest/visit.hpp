#pragma once

#include <atomic>

#include <boost/asio/steady_timer.hpp>

#include "client/guest/room_screen.hpp"
#include "client/guest/runtime.hpp"

namespace hanji::guest {

/// One guest's stay in a room, from the check of the invite to the last edit being saved. It is an
/// ordinary client of the server, with the guest's own token. It lives on one strand.
///
/// A frame is drawn only when it is taken, so a guest who does not keep up skips frames.
class Visit : public std::enable_shared_from_this<Visit> {
public:
    static constexpr Size largest_screen{500, 200};

    enum class Stage : std::uint8_t { checking, needs_name, joining, inside, leaving, ended };

    struct Ending {
        /// Nothing if the guest has left by choice.
        std::optional<Error> cause;
        /// Edits whose outcome is not known.
        std::size_t unsaved = 0;
        /// The picture as text, if the guest may have no other way to get it.
        std::string copy;
    };

    /// `changed` is called when there is something new to show, but never from within a member.
    Visit(Runtime& runtime, Strand strand, Guest guest, editor::Options options,
          std::function<void()> changed);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit();

    void start();
    Stage stage() const { return stage_; }
    const Guest& guest() const { return guest_; }

    /// While it needs a name: what was wrong with the last one, if anything.
    const std::string& objection_to_name() const { return objection_to_name_; }
    void join_as(const std::string& name);

    Size size() const { return size_; }
    void resize(Size size);
    void handle(std::span<const InputEvent> events);
    /// Runs `action` on the editor, if the guest is in one.
    void with_editor(const std::function<void(editor::Editor&)>& action);

    Result<> say(const std::string& words);

    // These are for the time inside.
    RoomScreen& screen() { return *screen_; }
    RoomView room() const { return client_->view(); }
    /// Nothing if the last one still holds.
    std::optional<Surface> take_frame();
    TerminalRequests take_requests() { return std::exchange(requests_, {}); }

    /// Unsaved edits keep the visit alive for a while, even if its owner lets it go.
    void end(std::optional<Error> cause = {});
    const Ending& ending() const { return ending_; }

private:
    using Clock = std::chrono::steady_clock;

    void check_invite();
    void ask_for_name();
    ClientOptions client_options();
    /// Any thread may call it.
    void wake();
    Duration crowd_delay() const;
    void catch_up();
    void follow_connection();
    void refuse(Error cause);
    /// Returns whether the guest stays.
    bool collect_requests();
    void plan_next_frame();
    std::size_t unsaved_edits() const;
    void report_unsaved_edits() const;
    void stop_waiting_for_edits();

    Runtime& runtime_;
    Strand strand_;
    Guest guest_;
    editor::Options options_;
    std::function<void()> changed_;

    Stage stage_ = Stage::checking;
    Admission::Place place_;
    Address address_;
    std::string objection_to_name_;
    Ending ending_;

    Size size_{80, 24};
    Clock::time_point last_input_;
    bool has_frame_ = false;
    TerminalRequests requests_;

    /// Random, so that the watchers in a crowd draw at different times.
    std::uint8_t crowd_jitter_;
    std::atomic<bool> is_woken_ = false;
    asio::steady_timer catch_up_timer_;
    asio::steady_timer deadline_timer_;
    asio::steady_timer leaving_timer_;
    std::optional<StopCallback> on_stop_;
    // Last, since their threads call wake().
    std::optional<Client> client_;
    std::optional<RoomScreen> screen_;
};

}  // namespace hanji::guest

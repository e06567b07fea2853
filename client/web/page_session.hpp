#pragma once

#include "client/guest/visit.hpp"
#include "client/web/page_input.hpp"
#include "client/web/page_output.hpp"

namespace hanji::web {

/// The conversation with one page: its messages in, and those for it out. It lives on one strand.
class PageSession : public std::enable_shared_from_this<PageSession> {
public:
    struct Message {
        std::string bytes;
        /// A download, and not JSON.
        bool is_file = false;
    };

    /// `changed` is called when there may be a message to take.
    PageSession(guest::Runtime& runtime, Strand strand, guest::Guest guest,
                std::function<void()> changed);
    PageSession(const PageSession&) = delete;
    PageSession& operator=(const PageSession&) = delete;
    ~PageSession();

    /// An error means that the other side is not the page.
    Result<> receive(std::string_view message);
    /// Call it only when the one before has been sent.
    std::optional<Message> take_message();
    bool has_ended() const { return visit_ && visit_->stage() == guest::Visit::Stage::ended; }

private:
    void start(const input::Hello& hello);
    void download(const input::Download& wanted);
    void add_frame(boost::json::object& message);
    void add_ending(boost::json::object& message);

    guest::Runtime& runtime_;
    Strand strand_;
    guest::Guest guest_;
    std::function<void()> changed_;
    std::shared_ptr<guest::Visit> visit_;
    PageWriter writer_;

    bool has_setup_ = false;
    bool has_asked_name_ = false;
    bool has_told_ending_ = false;
    bool owes_answer_ = false;
    bool is_exporting_ = false;
    std::stop_source closed_;
    std::optional<Result<std::string>> exported_;
    std::string failure_;
};

}  // namespace hanji::web

#pragma once

#include <future>
#include <list>
#include <thread>

#include "client/editor/workspace.hpp"
#include "client/net/client.hpp"
#include "client/script/queries.hpp"
#include "common/system/doorbell.hpp"

namespace hanji::cli {

/// Connects the editor to a Client. Queries run on threads of their own, and ring the bell when
/// done.
class LiveWorkspace : public editor::Workspace {
public:
    LiveWorkspace(Client& client, const Doorbell& bell, AnswerSettings settings)
        : client_(client), bell_(bell), settings_(std::move(settings)) {}

    RoomView view() override { return client_.view(); }
    std::vector<RoomEvent> take_events() override { return client_.take_events(); }
    Result<Ticket> send(Command command) override { return client_.try_send(std::move(command)); }
    void move_cursor(Point cursor) override;

    void ask(Query query) override;
    std::vector<Result<std::string>> take_answers() override;

    Result<std::shared_ptr<const Survey>> survey(Seq seq) override;
    Archive& archive() override { return client_.archive(); }

private:
    /// Work on a thread of its own.
    template <class Value>
    struct Errand {
        template <class Work>
        Errand(const Doorbell& bell, Work work) {
            std::packaged_task<Result<Value>()> task(std::move(work));
            result = task.get_future();
            thread = std::jthread([&bell, task = std::move(task)]() mutable {
                task();
                bell.ring();
            });
        }
        bool is_done() const { return result.wait_for(Duration{}) == std::future_status::ready; }

        std::future<Result<Value>> result;
        std::jthread thread;
    };

    Client& client_;
    const Doorbell& bell_;
    AnswerSettings settings_;
    std::optional<Point> cursor_;
    std::list<Errand<std::string>> asked_;
    std::shared_ptr<const Survey> survey_;
    std::unique_ptr<Errand<Survey>> surveying_;
};

}  // namespace hanji::cli

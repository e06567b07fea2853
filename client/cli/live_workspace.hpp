#pragma once

#include <future>
#include <list>
#include <thread>

#include "client/editor/workspace.hpp"
#include "client/net/client.hpp"
#include "client/script/queries.hpp"
#include "common/system/wake_event.hpp"

namespace hanji::cli {

/// Connects the editor to a Client. Queries run on threads of their own, and signal `wake` when
/// done.
class LiveWorkspace : public editor::Workspace {
public:
    LiveWorkspace(Client& client, const WakeEvent& wake, AnswerSettings settings)
        : client_(client), wake_(wake), settings_(std::move(settings)) {}

    RoomView view() override { return client_.view(); }
    std::vector<RoomEvent> take_events() override { return client_.take_events(); }
    Result<Ticket> send(Command command) override { return client_.try_send(std::move(command)); }
    void move_cursor(Point cursor) override;

    void ask(Query query) override;
    std::vector<editor::AnsweredQuery> take_answers() override;

    Result<std::shared_ptr<const EditStats>> stats(Seq seq) override;
    Archive& archive() override { return client_.archive(); }

private:
    /// Work on a thread of its own.
    template <class Value>
    struct BackgroundTask {
        template <class Work>
        BackgroundTask(const WakeEvent& wake, Work work) {
            std::packaged_task<Value()> task(std::move(work));
            result = task.get_future();
            thread = std::jthread([&wake, task = std::move(task)]() mutable {
                task();
                wake.signal();
            });
        }
        bool is_done() const { return result.wait_for(Duration{}) == std::future_status::ready; }

        std::future<Value> result;
        std::jthread thread;
    };

    Client& client_;
    const WakeEvent& wake_;
    AnswerSettings settings_;
    std::optional<Point> cursor_;
    std::list<BackgroundTask<editor::AnsweredQuery>> asked_;
    std::shared_ptr<const EditStats> stats_;
    std::unique_ptr<BackgroundTask<Result<EditStats>>> counting_;
};

}  // namespace hanji::cli

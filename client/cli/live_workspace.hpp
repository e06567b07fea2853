#pragma once

#include <future>
#include <list>
#include <thread>

#include "client/editor/workspace.hpp"
#include "client/net/client.hpp"
#include "client/script/queries.hpp"
#include "common/system/wake_event.hpp"

namespace hanji::cli {

/// Answers from a Client, on threads of its own, and signals `wake` when an answer is ready.
class LiveWorkspace : public editor::Workspace {
public:
    LiveWorkspace(Client& client, const WakeEvent& wake, AnswerSettings settings)
        : client_(client), wake_(wake), settings_(std::move(settings)) {}

    void ask(Query query) override;
    std::vector<editor::AnsweredQuery> take_answers() override;

    Result<std::shared_ptr<const EditStats>> stats(Seq seq) override;
    std::unique_ptr<App> run_on_log(
        const std::function<std::unique_ptr<App>(Archive&)>& make_app) override;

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
    std::list<BackgroundTask<editor::AnsweredQuery>> asked_;
    std::unique_ptr<Archive> app_log_;
    std::shared_ptr<const EditStats> stats_;
    std::unique_ptr<BackgroundTask<Result<EditStats>>> counting_;
};

}  // namespace hanji::cli

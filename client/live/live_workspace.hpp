#pragma once

#include <list>

#include "client/editor/workspace.hpp"
#include "client/live/background_task.hpp"
#include "client/net/client.hpp"
#include "client/script/queries.hpp"
#include "common/system/wake_event.hpp"

namespace hanji {

/// Answers from a Client, on threads of its own, and signals `wake` when an answer is ready.
class LiveWorkspace : public editor::Workspace {
public:
    LiveWorkspace(Client& client, const WakeEvent& wake, AnswerSettings settings,
                  editor::Files* files)
        : client_(client), wake_(wake), settings_(std::move(settings)), files_(files) {}

    editor::Files* files() override { return files_; }

    void ask(Query query) override;
    std::vector<editor::AnsweredQuery> take_answers() override;

    Result<std::shared_ptr<const EditStats>> stats(Seq seq) override;
    std::unique_ptr<App> run_on_log(
        const std::function<std::unique_ptr<App>(Archive&)>& make_app) override;

private:
    Client& client_;
    const WakeEvent& wake_;
    AnswerSettings settings_;
    editor::Files* files_;
    std::list<BackgroundTask<editor::AnsweredQuery>> asked_;
    std::unique_ptr<Archive> app_log_;
    std::shared_ptr<const EditStats> stats_;
    std::unique_ptr<BackgroundTask<Result<EditStats>>> counting_;
};

}  // namespace hanji

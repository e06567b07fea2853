#pragma once

#include <list>

#include "client/editor/workspace.hpp"
#include "client/fonts/font_folders.hpp"
#include "client/live/background_task.hpp"
#include "client/live/copy_file.hpp"
#include "client/net/client.hpp"
#include "client/script/queries.hpp"

namespace hanji {

/// Sets what an editor needs of its client.
void prepare_for_editor(ClientOptions& options);

/// Answers from a Client, on threads of its own, and calls `wake` when an answer is ready.
class LiveWorkspace : public editor::Workspace {
public:
    static constexpr std::size_t max_open_queries = 8;

    LiveWorkspace(Client& client, Wake wake, AnswerSettings settings, editor::Files* files)
        : client_(client), wake_(std::move(wake)), settings_(std::move(settings)), files_(files) {}

    editor::Files* files() override { return files_; }
    editor::CopyStore* copies() override { return files_ != nullptr ? &copies_ : nullptr; }
    FigletFonts* fonts() override { return &fonts_; }
    std::vector<std::string> font_names() const override;

    void ask(Query query, PlaneId plane) override;
    std::vector<editor::AnsweredQuery> take_answers() override;

    Result<std::shared_ptr<const EditStats>> stats(Seq seq) override;
    std::unique_ptr<App> run_on_log(
        const std::function<std::unique_ptr<App>(Archive&)>& make_app) override;

private:
    Client& client_;
    Wake wake_;
    AnswerSettings settings_;
    editor::Files* files_;
    CopyFile copies_;
    FontFolders fonts_{/*reaches_files=*/files_ != nullptr};
    std::list<BackgroundTask<editor::AnsweredQuery>> asked_;
    std::optional<editor::AnsweredQuery> refused_query_;
    std::unique_ptr<Archive> app_log_;
    std::shared_ptr<const EditStats> stats_;
    std::unique_ptr<BackgroundTask<Result<EditStats>>> stats_task_;
};

}  // namespace hanji

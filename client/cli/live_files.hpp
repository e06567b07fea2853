#pragma once

#include <list>

#include "client/cli/target.hpp"
#include "client/editor/files.hpp"
#include "client/live/background_task.hpp"
#include "client/script/queries.hpp"

namespace hanji::cli {

/// The files of this machine, for an editor in the room of `client`. It calls `wake` when an
/// answer is ready.
class LiveFiles : public editor::Files {
public:
    /// `edited` is what the user named, and so not a draft's room.
    LiveFiles(Client& client, Wake wake, AnswerSettings settings, Target edited)
        : client_(client),
          wake_(std::move(wake)),
          settings_(std::move(settings)),
          edited_(std::move(edited)) {}

    /// What the user has chosen to edit after this.
    const std::optional<std::string>& next() const { return next_; }

    Later<Names> list(std::string folder) override;
    Later<Names> recent() override;
    Later<bool> check(std::string name) override;
    void open_next(const std::string& name) override;
    Later<editor::ImportedPicture> read(std::string name, std::optional<int> image_width) override;
    std::string extensions() const override;
    editor::ExportChoices choices_for(const std::string& name) const override;
    Later<editor::Exported> write(editor::ExportRequest request) override;

private:
    template <class Work>
    auto start(Work work) {
        std::packaged_task task(std::move(work));
        auto result = task.get_future();
        tasks_.remove_if([](const auto& each) { return each.is_done(); });
        tasks_.emplace_back(wake_, std::move(task));
        return result;
    }

    Result<editor::Exported> export_now(const editor::ExportRequest& request, const RoomView& room);

    Client& client_;
    Wake wake_;
    AnswerSettings settings_;
    Target edited_;
    std::optional<std::string> next_;
    /// Last, since they use the rest until they end.
    std::list<BackgroundTask<void>> tasks_;
};

}  // namespace hanji::cli

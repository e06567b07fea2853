#include "client/live/live_workspace.hpp"

#include <fmt/ranges.h>

#include "client/live/threaded_app.hpp"
#include "common/raster/typeface.hpp"

namespace hanji {
namespace {

Result<std::string> answer_for_editor(const Query& query, PlaneId plane, Client& client,
                                      const AnswerSettings& settings) {
    // A copy of what the screen shows matters most when the room is out of reach.
    const auto* save = std::get_if<directive::Save>(&query);
    if (save == nullptr) {
        HANJI_TRY(client.sync());
    } else if (client.view().connection == Connection::online) {
        client.wait_until_settled(std::chrono::seconds(1));
    }
    Answer answered = answer(query, plane, client, settings);
    if (!answered.warnings.empty()) return fail("{}", answered.warnings.front());
    if (save != nullptr && !save->name.empty())
        return fmt::format("wrote {}\n{}", save->name, fmt::join(answered.losses, "\n"));
    return std::move(answered.text);
}

}  // namespace

void prepare_for_editor(ClientOptions& options) {
    options.predict = true;
    options.presence = true;
    // A question about the history soon says so if the server is out of reach.
    options.offline_limit = std::chrono::seconds(3);
}

std::vector<std::string> LiveWorkspace::font_names() const {
    return hanji::font_names();
}

void LiveWorkspace::ask(Query query, PlaneId plane) {
    if (asked_.size() >= max_open_queries) {
        refused_query_ = {std::move(query), fail("too many questions are waiting for an answer")};
        return wake_();
    }
    asked_.emplace_back(wake_, [this, plane, query = std::move(query)] {
        return editor::AnsweredQuery{query, answer_for_editor(query, plane, client_, settings_)};
    });
}

std::vector<editor::AnsweredQuery> LiveWorkspace::take_answers() {
    std::vector<editor::AnsweredQuery> answers;
    for (; !asked_.empty() && asked_.front().is_done(); asked_.pop_front())
        answers.push_back(asked_.front().result.get());
    if (refused_query_) answers.push_back(*std::exchange(refused_query_, std::nullopt));
    return answers;
}

std::unique_ptr<App> LiveWorkspace::run_on_log(
    const std::function<std::unique_ptr<App>(Archive&)>& make_app) {
    std::stop_source stop;
    app_log_ = client_.stoppable_archive(stop.get_token());
    return std::make_unique<ThreadedApp>(make_app(*app_log_), std::move(stop), wake_);
}

Result<std::shared_ptr<const EditStats>> LiveWorkspace::stats(Seq seq) {
    if (stats_task_ && stats_task_->is_done()) {
        HANJI_ASSIGN(EditStats extended, std::exchange(stats_task_, nullptr)->result.get());
        stats_ = std::make_shared<const EditStats>(std::move(extended));
    }
    if (!stats_task_ && (!stats_ || stats_->seq() != seq)) {
        stats_task_ = std::make_unique<BackgroundTask<Result<EditStats>>>(
            wake_, [this, seq, known = stats_]() -> Result<EditStats> {
                EditStats extended = known && known->seq() < seq ? *known : EditStats();
                HANJI_TRY(extended.extend(client_.archive(), seq));
                return extended;
            });
    }
    return stats_;
}

}  // namespace hanji

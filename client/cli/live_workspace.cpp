#include "client/cli/live_workspace.hpp"

#include "client/bot/queries.hpp"

namespace hanji::cli {
namespace {

Result<std::string> answer_for_editor(const Query& query, Client& client) {
    HANJI_TRY(client.sync());
    Answer answered = answer(query, client, ".");
    if (!answered.warnings.empty()) return fail("{}", answered.warnings.front());
    const auto* save = std::get_if<directive::Save>(&query);
    if (save != nullptr && !save->name.empty()) return "wrote " + save->name;
    return std::move(answered.text);
}

}  // namespace

void LiveWorkspace::move_cursor(Point cursor) {
    if (std::exchange(cursor_, cursor) != cursor) client_.move_cursor(cursor);
}

void LiveWorkspace::ask(Query query) {
    std::promise<Result<std::string>> promise;
    Asked& asked = asked_.emplace_back(Asked{promise.get_future()});
    asked.thread = std::async(std::launch::async, [this, query = std::move(query),
                                                   promise = std::move(promise)]() mutable {
        promise.set_value(answer_for_editor(query, client_));
        bell_.ring();
    });
}

std::vector<Result<std::string>> LiveWorkspace::take_answers() {
    std::vector<Result<std::string>> answers;
    for (;
         !asked_.empty() && asked_.front().answer.wait_for(Duration{}) == std::future_status::ready;
         asked_.pop_front()) {
        answers.push_back(asked_.front().answer.get());
    }
    return answers;
}

}  // namespace hanji::cli

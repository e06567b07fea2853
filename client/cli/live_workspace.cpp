#include "client/cli/live_workspace.hpp"

namespace hanji::cli {
namespace {

Result<std::string> answer_for_editor(const Query& query, Client& client,
                                      const AnswerSettings& settings) {
    HANJI_TRY(client.sync());
    Answer answered = answer(query, client, settings);
    if (!answered.warnings.empty()) return fail("{}", answered.warnings.front());
    const auto* save = std::get_if<directive::Save>(&query);
    if (save != nullptr && !save->name.empty())
        return fmt::format("wrote {}\n{}", save->name, fmt::join(answered.losses, "\n"));
    return std::move(answered.text);
}

}  // namespace

void LiveWorkspace::move_cursor(Point cursor) {
    if (std::exchange(cursor_, cursor) != cursor) client_.move_cursor(cursor);
}

void LiveWorkspace::ask(Query query) {
    asked_.emplace_back(bell_, [this, query = std::move(query)] {
        return answer_for_editor(query, client_, settings_);
    });
}

std::vector<Result<std::string>> LiveWorkspace::take_answers() {
    std::vector<Result<std::string>> answers;
    for (; !asked_.empty() && asked_.front().is_done(); asked_.pop_front())
        answers.push_back(asked_.front().result.get());
    return answers;
}

Result<std::shared_ptr<const Survey>> LiveWorkspace::survey(Seq seq) {
    if (surveying_ && surveying_->is_done()) {
        HANJI_ASSIGN(Survey extended, std::exchange(surveying_, nullptr)->result.get());
        survey_ = std::make_shared<const Survey>(std::move(extended));
    }
    if (!surveying_ && (!survey_ || survey_->seq() != seq)) {
        surveying_ = std::make_unique<Errand<Survey>>(
            bell_, [this, seq, known = survey_]() -> Result<Survey> {
                Survey extended = known && known->seq() < seq ? *known : Survey();
                HANJI_TRY(extended.extend(client_.archive(), seq));
                return extended;
            });
    }
    return survey_;
}

}  // namespace hanji::cli

#include "client/script/script_runner.hpp"

#include <algorithm>
#include <condition_variable>

#include "common/base/overloaded.hpp"
#include "common/script/parser.hpp"

namespace hanji {
namespace {

void sleep_unless_stopped(Duration length, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, length, [] { return false; });
}

}  // namespace

Result<> ScriptRunner::feed(std::string_view bytes) {
    lines_.feed(bytes);
    while (!has_ended()) {
        const auto line = lines_.next();
        if (!line) break;
        HANJI_TRY(run_line(lines_.line_number(), *line));
    }
    return {};
}

Result<> ScriptRunner::run_line(std::size_t line, const Result<std::string_view>& text) {
    line_ = line;
    auto statement = text.and_then(parse_line);
    if (!statement) return warn(statement.error().message);
    return carry_out(*statement);
}

Result<> ScriptRunner::carry_out(Statement& statement) {
    return std::visit(Overloaded{
                          [&](directive::Nothing) { return Result<>(); },
                          [&](Command& command) { return send(command); },
                          [&](const Query& query) { return ask(query); },
                          [&](const BrushLine& line) { return use_brushes(line); },
                          [&](const directive::Use& line) { return use(line); },
                          [&](directive::Begin) { return begin_step(); },
                          [&](directive::End) { return end_step(); },
                          [&](directive::SetPen pen) {
                              sender_.pen = {pen.foreground, pen.background};
                              return Result<>();
                          },
                          [&](directive::Sleep sleep) {
                              sleep_unless_stopped(sleep.length, options_.stop);
                              report();
                              return Result<>();
                          },
                          [&](directive::Exit) {
                              exited_ = true;
                              return Result<>();
                          },
                      },
                      statement);
}

Result<> ScriptRunner::send(Command& command) {
    const auto ticket = sender_.send(std::move(command));
    if (!ticket && ticket.error().kind == ErrorKind::unsupported)
        return warn(ticket.error().message);
    HANJI_ASSIGN(newest_ticket_, ticket);
    waiting_.push_back({line_, newest_ticket_, {}});
    return {};
}

Result<> ScriptRunner::use_brushes(const BrushLine& line) {
    if (std::holds_alternative<directive::Grab>(line)) HANJI_TRY(finish());
    if (has_failed()) return {};
    const auto cells = [&] { return client_.view().artwork.plane(sender_.plane()); };
    auto command = sender_.brushes.carry_out(line, {sender_.pen, cells, &fonts_});
    if (!command) return warn(command.error().message);
    return *command ? send(**command) : Result<>();
}

Result<> ScriptRunner::use(const directive::Use& line) {
    HANJI_TRY(finish());
    const auto used = has_failed() ? Result<>() : sender_.use(line);
    return used ? used : warn(used.error().message);
}

Result<> ScriptRunner::begin_step() {
    if (sender_.is_in_step()) return warn("steps do not nest; end the open one first");
    sender_.begin_step();
    return {};
}

Result<> ScriptRunner::end_step() {
    if (!sender_.is_in_step()) return warn("end without begin");
    sender_.end_step();
    return {};
}

Result<> ScriptRunner::ask(const Query& query) {
    HANJI_TRY(finish());
    if (has_failed()) return {};
    Answer answered = answer(query, sender_.plane(), client_, options_.answering);
    // A strict script prints nothing for the line that stops it.
    if (answered.warnings.empty() || !options_.strict) HANJI_TRY(options_.print(answered.text));
    for (const std::string& loss : answered.losses) options_.warn(line_, loss);
    for (std::string& warning : answered.warnings) HANJI_TRY(warn(std::move(warning)));
    return {};
}

Result<> ScriptRunner::warn(std::string why) {
    waiting_.push_back({line_, newest_ticket_, std::move(why)});
    if (options_.strict) return finish();
    report();
    return {};
}

void ScriptRunner::report() {
    // Read `settled` before taking the events, so that they include every refusal up to it.
    const Ticket settled = client_.view().settled;
    for (RoomEvent& event : client_.take_events()) {
        if (auto* refusal = std::get_if<Refusal>(&event)) {
            const auto line =
                std::ranges::lower_bound(waiting_, refusal->ticket, {}, &Waiting::ticket);
            if (line != waiting_.end()) line->warning = std::move(refusal->cause.message);
        } else if (const auto* warning = std::get_if<RoomWarning>(&event)) {
            options_.warn(std::max<std::size_t>(line_, 1), warning->text);
        } else if (const auto* rewound = std::get_if<Rewound>(&event)) {
            waiting_.push_back({line_, newest_ticket_, rewound->text()});
        }
    }
    for (; !waiting_.empty() && waiting_.front().ticket <= settled; waiting_.pop_front()) {
        if (waiting_.front().warning.empty() || has_failed()) continue;
        options_.warn(waiting_.front().line, waiting_.front().warning);
        warned_ = true;
    }
}

Result<> ScriptRunner::finish() {
    auto synced = client_.sync();
    report();
    if (synced || client_.view().pending == 0) return synced;
    return fail(synced.error().kind, "{}; the edits from line {} on may not have been saved",
                synced.error().message, waiting_.front().line);
}

}  // namespace hanji

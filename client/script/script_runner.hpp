#pragma once

#include <deque>
#include <functional>

#include "client/fonts/font_folders.hpp"
#include "client/net/script_sender.hpp"
#include "client/script/queries.hpp"
#include "common/text/line_reader.hpp"

namespace hanji {

/// Carries out a script, line by line. Edits are pipelined, yet warnings come in the lines' order.
/// An error from any member means that the room cannot be reached, or the output cannot be written.
class ScriptRunner {
public:
    struct Options {
        /// Stop at the first warning. The client must be strict too.
        bool strict = false;
        AnswerSettings answering;
        /// Cuts a `sleep` short.
        std::stop_token stop;
        std::function<Result<>(std::string_view text)> print;
        std::function<void(std::size_t line, std::string_view why)> warn;
    };

    ScriptRunner(Client& client, Options options) : client_(client), options_(std::move(options)) {}

    /// `text` is an error if the line could not be read.
    Result<> run_line(std::size_t line, const Result<std::string_view>& text);
    /// Runs the lines that these bytes of the script complete. No bytes means its end.
    Result<> feed(std::string_view bytes);
    /// Gives the warnings whose turn has come.
    void report();
    /// Waits until every edit is durable or refused, and gives the remaining warnings.
    Result<> finish();

    /// The script has ended itself, or a strict one has had its warning.
    bool has_ended() const { return exited_ || has_failed(); }
    bool has_failed() const { return options_.strict && warned_; }

private:
    /// Keeps warnings in line order: a command that awaits its outcome, or a warning behind one.
    struct Waiting {
        std::size_t line = 0;
        Ticket ticket = 0;
        std::string warning;
    };

    Result<> carry_out(Statement& statement);
    Result<> send(Command& command);
    Result<> use_brushes(const BrushLine& line);
    Result<> use(const directive::Use& line);
    Result<> begin_step();
    Result<> end_step();
    Result<> ask(const Query& query);
    Result<> warn(std::string why);

    Client& client_;
    Options options_;
    LineReader lines_;
    std::size_t line_ = 0;
    std::deque<Waiting> waiting_;
    Ticket newest_ticket_ = 0;

    ScriptSender sender_{client_};
    FontFolders fonts_{/*reaches_files=*/options_.answering.folder.has_value()};
    bool exited_ = false;
    bool warned_ = false;
};

}  // namespace hanji

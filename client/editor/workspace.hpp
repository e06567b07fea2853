#pragma once

#include <functional>
#include <string>
#include <vector>

#include "client/view/app.hpp"
#include "common/log/archive.hpp"
#include "common/log/edit_stats.hpp"
#include "common/script/statement.hpp"

namespace hanji {
class FigletFonts;
}  // namespace hanji

namespace hanji::editor {

class CopyStore;
class Files;

struct AnsweredQuery {
    Query query;
    Result<std::string> text;
};

/// Does the slow work that the editor asks for. It alone decides what a query may reach, such as
/// files. No call waits, except that fonts and copies are read at once from small local files.
class Workspace {
public:
    Workspace() = default;
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    virtual ~Workspace() = default;

    /// Null if the user may not reach the files of this machine.
    virtual Files* files() { return nullptr; }
    /// Null likewise.
    virtual CopyStore* copies() { return nullptr; }
    /// Null if there is no lettering here.
    virtual FigletFonts* fonts() { return nullptr; }

    /// Those that images can be drawn in.
    virtual std::vector<std::string> font_names() const { return {}; }

    /// The answer comes later, from take_answers().
    virtual void ask(Query query, PlaneId plane) = 0;
    virtual std::vector<AnsweredQuery> take_answers() = 0;

    /// Starts to bring the statistics of the log up to entry `seq`, and returns the newest that are
    /// ready, or null if none are yet.
    virtual Result<std::shared_ptr<const EditStats>> stats(Seq seq) = 0;
    /// Runs an app that reads the room's log, in such a way that no call of the result waits. The
    /// one before must have been destroyed.
    virtual std::unique_ptr<App> run_on_log(
        const std::function<std::unique_ptr<App>(Archive&)>& make_app) = 0;
};

}  // namespace hanji::editor

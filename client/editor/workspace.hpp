#pragma once

#include <string>
#include <vector>

#include "client/sync/room_view.hpp"
#include "common/log/edit_stats.hpp"
#include "common/script/statement.hpp"

namespace hanji::editor {

struct AnsweredQuery {
    Query query;
    Result<std::string> text;
};

/// The editor's way to its room. No call waits.
class Workspace {
public:
    Workspace() = default;
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    virtual ~Workspace() = default;

    /// With one's own pending edits on top.
    virtual RoomView view() = 0;
    virtual std::vector<RoomEvent> take_events() = 0;
    virtual Result<Ticket> send(Command command) = 0;
    virtual void move_cursor(Point cursor) = 0;

    /// The answer comes later, from take_answers().
    virtual void ask(Query query) = 0;
    virtual std::vector<AnsweredQuery> take_answers() = 0;

    /// Starts to bring the statistics of the log up to entry `seq`, and returns the newest there
    /// is. That is null at first.
    virtual Result<std::shared_ptr<const EditStats>> stats(Seq seq) = 0;
    /// Its calls do wait, for a short while.
    virtual Archive& archive() = 0;
};

/// Whether the editor needs to hear of this entry, beyond its effect on the canvas.
bool is_noteworthy(const Entry& entry);

}  // namespace hanji::editor

#pragma once

#include <future>
#include <list>

#include "client/bot/client.hpp"
#include "client/editor/workspace.hpp"
#include "common/system/doorbell.hpp"

namespace hanji::cli {

/// Connects the editor to a Client. Queries run on threads of their own, and ring the bell when
/// done.
class LiveWorkspace : public editor::Workspace {
public:
    LiveWorkspace(Client& client, const Doorbell& bell) : client_(client), bell_(bell) {}

    RoomView view() override { return client_.view(); }
    std::vector<RoomEvent> take_events() override { return client_.take_events(); }
    Result<Ticket> send(Command command) override { return client_.try_send(std::move(command)); }
    void move_cursor(Point cursor) override;

    void ask(Query query) override;
    std::vector<Result<std::string>> take_answers() override;

private:
    struct Asked {
        std::future<Result<std::string>> answer;
        std::future<void> thread;
    };

    Client& client_;
    const Doorbell& bell_;
    std::optional<Point> cursor_;
    std::list<Asked> asked_;
};

}  // namespace hanji::cli

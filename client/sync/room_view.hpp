#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/artwork/artwork.hpp"
#include "common/log/notes.hpp"
#include "common/log/sealed.hpp"
#include "common/orders/order.hpp"
#include "common/wire/cursor.hpp"
#include "common/wire/refusal.hpp"
#include "common/wire/shared_file.hpp"

namespace hanji {

/// A place in the log of one room.
struct RoomPosition {
    std::uint64_t room_id = 0;
    Position position;

    friend bool operator==(RoomPosition, RoomPosition) = default;
};

struct Person {
    std::uint64_t id = 0;
    std::string name;
    std::optional<Point> cursor;
    PlaneId plane;
};

enum class Connection : std::uint8_t {
    connecting,
    online,
    reconnecting,
    /// For good.
    ended,
};

/// How much of a snapshot has arrived.
struct Loading {
    int percent = 0;
    std::size_t bytes = 0;

    std::string text() const {
        return fmt::format("{}% ({:.1f} MB)", percent, static_cast<double>(bytes) / 1e6);
    }
};

/// What a client knows of its room at one moment. Copying it is cheap.
struct RoomView {
    /// As of `seq`, with this client's pending edits on top if it predicts them.
    Artwork artwork;
    Notes notes;
    Seq seq = 0;
    /// Commands whose outcome is not known yet.
    std::size_t pending = 0;
    /// Every command up to this one is durable or refused.
    Ticket settled = 0;

    Connection connection = Connection::connecting;
    /// Why the client is not online.
    std::string trouble;
    /// Set while the whole canvas is on its way.
    std::optional<Loading> loading;

    /// The server knows diagrams, and grows the canvas for an editor.
    bool has_diagrams = true;
    /// It knows layers, frames, credits and brushes.
    bool has_studio = true;
    /// A server of the first release does not say.
    std::optional<Role> role;

    /// Add it to this machine's steady time to get the server's.
    Duration server_clock_ahead{};

    /// In a crowd, only those who were active last.
    std::vector<Person> others;
    /// Everyone, this client too.
    std::size_t head_count = 0;
    /// Set if somebody hosts this room from their editor.
    std::optional<SharedFile> shared_file;

    /// The flattened first frame.
    const Canvas& canvas() const { return artwork.canvas(); }
};

/// The client has been given the whole canvas, in place of the entries up to `seq`.
struct Snapshot {
    Seq seq = 0;
    Canvas canvas;
    /// It does not come after what the client had. A Rewound event follows if entries were lost.
    bool goes_back = false;
};

/// The room no longer has entries that the client had seen: another copy has taken its place.
struct Rewound {
    /// The new log ends, or diverges, before the point where this client's last edit was settled.
    bool lacks_own_edits = false;
    /// The canvas that the client had, unless it has only just joined.
    std::optional<Canvas> before;

    std::string text() const {
        return lacks_own_edits
                   ? "the room was replaced by another copy, and acknowledged edits of yours may "
                     "be missing"
                   : "the room was replaced by another copy, and edits by others may be missing";
    }
};

/// The server has found that the room may lack its last edits.
struct RoomWarning {
    std::string text;
};

using RoomEvent = std::variant<Entry, Refusal, Snapshot, Rewound, RoomWarning>;

/// Fails with the cause of the first refusal among the events, if there is one.
inline Result<> check_none_refused(const std::vector<RoomEvent>& events) {
    for (const RoomEvent& event : events) {
        if (const auto* refusal = std::get_if<Refusal>(&event)) return fail(refusal->cause);
    }
    return {};
}

}  // namespace hanji

#pragma once

#include <variant>

#include "common/graph/painting.hpp"

namespace hanji::graph {

inline constexpr int max_participants = 200;
inline constexpr int max_events = 4000;

/// Who sends what to whom, in order. Labels are as in a Graph.
struct Sequence {
    struct Participant {
        std::string label;
        bool is_actor = false;
        /// An index into `teams`. The members of one stand next to each other.
        int team = none;
    };

    enum class Tip : std::uint8_t { plain, arrow, open, cross };
    struct Message {
        int from = 0;
        int to = 0;
        std::string label;
        bool is_dashed = false;
        std::array<Tip, 2> tips{};
    };
    struct Note {
        enum class Place : std::uint8_t { left, right, over };

        Place place = Place::over;
        int first = 0;
        int last = 0;
        std::string label;
    };
    /// It begins or ends at the last row of the message or note before it.
    struct Activation {
        int participant = 0;
        bool begins = true;
    };
    /// The participant is created or destroyed by the next message.
    struct Lifetime {
        int participant = 0;
        bool begins = true;
    };
    /// A `loop`, an `alt` and the like. Each that opens is closed.
    struct Fragment {
        enum class Part : std::uint8_t { opens, divides, closes };

        Part part = Part::opens;
        std::string title;
    };
    using Event = std::variant<Message, Note, Activation, Lifetime, Fragment>;

    std::string title;
    std::vector<Participant> participants;
    /// Their titles.
    std::vector<std::string> teams;
    std::vector<Event> events;
};

Result<Drawing> draw(const Sequence& sequence, const DrawSettings& settings);

}  // namespace hanji::graph

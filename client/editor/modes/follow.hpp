#pragma once

#include <optional>

#include "client/sync/room_view.hpp"

namespace hanji::editor {

class Context;

/// Goes to where other people are, and keeps one of them in view.
class Follow {
public:
    explicit Follow(Context& context) : context_(context) {}

    void jump_to(std::uint64_t person_id);
    void jump_to_next();
    /// Follows whoever was jumped to last, until the cursor moves or this is called again.
    void toggle();
    bool is_following(std::uint64_t person_id) const { return is_on() && visited_ == person_id; }
    /// Scrolls to the person being followed.
    void update();

private:
    bool is_on() const;
    /// Null unless that person is here, with a cursor.
    const Person* find(std::uint64_t id) const;

    Context& context_;
    std::uint64_t visited_ = 0;
    /// The cursor's move count when following began.
    std::optional<std::uint64_t> began_at_;
};

}  // namespace hanji::editor

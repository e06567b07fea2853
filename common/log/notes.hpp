#pragma once

#include <string>
#include <vector>

#include "common/base/copy_on_write.hpp"
#include "common/base/result.hpp"
#include "common/log/entry.hpp"

namespace hanji {

namespace proto {
class Notes;
}

struct ChatLine {
    Seq seq = 0;
    Time time;
    std::string author;
    std::string text;
};

struct Mark {
    std::string name;
    Seq seq = 0;
};

/// What a room has besides its canvas, at one moment. Like the canvas, it follows from the entries
/// alone, and is cheap to copy.
class Notes {
public:
    static constexpr std::size_t max_chat_lines = 100;
    static constexpr std::size_t max_marks = 10'000;

    /// The newest lines, oldest first.
    const std::vector<ChatLine>& chat() const { return data_->chat; }

    /// Oldest first. Marking with a name again moves its mark.
    const std::vector<Mark>& marks() const { return data_->marks; }

    const RulesState& rules_state() const { return rules_state_; }

    /// The entry that a SEQ or a mark names, in a log that ends at `last`. The error says which
    /// entries or marks exist.
    Result<Seq> find(std::string_view when, Seq last) const;

    void apply(const Entry& entry);

    void encode(proto::Notes& message) const;
    static Notes decode(const proto::Notes& message);

private:
    struct Data {
        std::vector<ChatLine> chat;
        std::vector<Mark> marks;
    };

    void add(ChatLine line);

    CopyOnWrite<Data> data_{Data{}};
    RulesState rules_state_;
};

}  // namespace hanji

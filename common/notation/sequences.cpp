// Mermaid's sequence diagrams.

#include <algorithm>

#include "common/notation/labels.hpp"
#include "common/notation/parsers.hpp"
#include "common/text/unicode.hpp"
#include "common/text/word_list.hpp"

namespace hanji::notation {
namespace {

using namespace graph;
using Part = Sequence::Fragment::Part;
using Place = Sequence::Note::Place;
using Tip = Sequence::Tip;

struct Arrow {
    /// In a dashed one, the hyphen is doubled.
    std::string_view before;
    std::string_view after;
    std::array<Tip, 2> tips;
};

constexpr auto arrows = std::to_array<Arrow>({{"<<", ">>", {Tip::arrow, Tip::arrow}},
                                              {"", ">>", {Tip::plain, Tip::arrow}},
                                              {"", ">", {Tip::plain, Tip::plain}},
                                              {"", "x", {Tip::plain, Tip::cross}},
                                              {"", "X", {Tip::plain, Tip::cross}},
                                              {"", ")", {Tip::plain, Tip::open}},
                                              {"", "|\\", {Tip::plain, Tip::arrow}},
                                              {"", "|/", {Tip::plain, Tip::arrow}},
                                              {"", "\\\\", {Tip::plain, Tip::open}},
                                              {"", "//", {Tip::plain, Tip::open}},
                                              {"/|", "", {Tip::arrow, Tip::plain}},
                                              {"\\|", "", {Tip::arrow, Tip::plain}},
                                              {"//", "", {Tip::open, Tip::plain}},
                                              {"\\\\", "", {Tip::open, Tip::plain}}});

/// A `box` may start with a colour.
std::string_view without_colour(std::string_view text) {
    constexpr std::string_view names =
        " aqua aquamarine azure beige black blue brown coral crimson cyan fuchsia gold gray green "
        "grey honeydew indigo ivory khaki lavender lime linen magenta maroon navy olive orange "
        "orchid pink plum purple red salmon silver skyblue tan teal tomato transparent turquoise "
        "violet wheat white whitesmoke yellow aliceblue steelblue ";
    const std::string_view first = text.substr(0, text.find_first_of(" \t("));
    std::string name = ascii_lower(first);
    for (const std::string_view shade : {"light", "dark", "medium", "pale"}) {
        if (name.starts_with(shade)) name.erase(0, shade.size());
    }
    if (name.starts_with("rgb") || name.starts_with("hsl")) return text.substr(text.find(')') + 1);
    const bool is_colour = name.starts_with('#') || is_among(name, names);
    return is_colour ? text.substr(first.size()) : text;
}

class SequenceParser {
public:
    explicit SequenceParser(Cursor& cursor) : cursor_(cursor) {}

    Result<Sequence> parse() && {
        while (cursor_.next_statement()) HANJI_TRY(statement());
        if (open_.empty()) return std::move(sequence_);
        cursor_ = open_.back().start;
        return fail("this {} has no end", open_.back().word);
    }

private:
    struct Block {
        std::string_view word;
        Cursor start;

        bool is_drawn() const { return word != "rect" && word != "box"; }
    };

    /// A participant may have a keyword's name.
    bool take_keyword(std::string_view word) {
        Cursor ahead = cursor_;
        if (!ahead.take_word(word) || ahead.rest().starts_with("->") ||
            ahead.rest().starts_with("-->"))
            return false;
        return cursor_ = ahead, true;
    }

    Result<> statement() {
        if (cursor_.peek() == '#' || take_keyword("link") || take_keyword("links") ||
            take_keyword("properties") || take_keyword("details"))
            return cursor_.take_rest_of_line(), Result<>();
        if (cursor_.rest().starts_with("acc") && skip_decoration(cursor_)) return {};
        if (take_keyword("title") || cursor_.take("title:")) {
            HANJI_ASSIGN(sequence_.title, take_words());
            return {};
        }
        if (take_keyword("autonumber")) return autonumber();
        const bool is_created = take_keyword("create");
        if (take_keyword("participant")) return declaration(false, is_created);
        if (take_keyword("actor")) return declaration(true, is_created);
        if (is_created) return cursor_.expected("participant or actor");
        if (take_keyword("destroy")) return change<Sequence::Lifetime>(false);
        if (take_keyword("activate")) return change<Sequence::Activation>(true);
        if (take_keyword("deactivate")) return change<Sequence::Activation>(false);
        if (take_keyword("note")) return note();
        if (take_keyword("end")) return close();
        for (const char* word :
             {"loop", "alt", "opt", "par", "par_over", "critical", "break", "rect", "box"}) {
            if (take_keyword(word)) return open(word);
        }
        for (const char* word : {"else", "and", "option"}) {
            if (take_keyword(word)) return divide(word);
        }
        return message();
    }

    Result<> add(Sequence::Event event) {
        if (std::ssize(sequence_.events) >= max_events)
            return fail("a sequence has at most {} messages, notes and other events", max_events);
        sequence_.events.push_back(std::move(event));
        return {};
    }

    Result<std::string> take_words() {
        cursor_.skip_blanks();
        for (const char* hint : {":wrap:", ":nowrap:", "wrap:", "nowrap:"}) cursor_.take(hint);
        const std::string_view words = cursor_.take_rest_of_statement();
        // Quotes are a part of the words here.
        return mermaid_label(fmt::format("\"{} \"", words.substr(0, words.find(" %%"))));
    }

    Result<int> participant(std::string_view id) {
        id = trimmed(id.substr(0, id.find("%%")));
        if (id.empty()) return cursor_.expected("a participant");
        if (const auto known = ids_.find(id); known != ids_.end()) return known->second;
        if (std::ssize(ids_) >= max_participants)
            return fail("a sequence has at most {} participants", max_participants);
        HANJI_ASSIGN(std::string label, mermaid_label(id));
        const bool is_in_team = !open_.empty() && open_.back().word == "box";
        sequence_.participants.push_back(
            {std::move(label), false,
             is_in_team ? static_cast<int>(sequence_.teams.size()) - 1 : none});
        return ids_.emplace(id, ids_.size()).first->second;
    }

    Result<> declaration(bool is_actor, bool is_created) {
        const std::string_view line = Cursor(cursor_).take_none_of("\n;");
        const std::size_t end = std::min(ascii_lower(line).find(" as "), line.find("@{"));
        HANJI_ASSIGN(const int index, participant(cursor_.take(std::min(end, line.size()))));
        HANJI_ASSIGN(auto settings, cursor_.take_settings());
        Sequence::Participant& declared = sequence_.participants[index];
        declared.is_actor = is_actor || settings["type"] == "actor";
        cursor_.skip_blanks();
        if (cursor_.take_word("as")) {
            HANJI_ASSIGN(declared.label, mermaid_label(cursor_.take_rest_of_statement()));
        } else if (settings.contains("alias")) {
            HANJI_ASSIGN(declared.label, mermaid_label(settings["alias"]));
        }
        const bool is_new = index + 1 == std::ssize(ids_) && index > newest_used_;
        return is_created && is_new ? add(Sequence::Lifetime{index, true}) : Result<>();
    }

    template <class Change>
    Result<> change(bool begins) {
        HANJI_ASSIGN(const int index, participant(cursor_.take_rest_of_statement()));
        return add(Change{index, begins});
    }

    Result<> autonumber() {
        number_ = cursor_.take_word("off") ? std::nullopt : std::optional(1.0);
        increment_ = 1;
        for (double* value : {number_ ? &*number_ : &increment_, &increment_}) {
            const std::string_view digits = cursor_.take_any_of("0123456789.");
            std::from_chars(digits.begin(), digits.end(), *value);
            cursor_.skip_blanks();
        }
        return cursor_.end_statement();
    }

    Result<> note() {
        Sequence::Note note;
        if (!cursor_.take_word("over")) {
            note.place = cursor_.take_word("left") ? Place::left : Place::right;
            if ((note.place == Place::right && !cursor_.take_word("right")) ||
                !cursor_.take_word("of"))
                return cursor_.expected("left of, right of, or over");
        }
        HANJI_ASSIGN(note.first = note.last, participant(cursor_.take_none_of(",:\n;")));
        while (cursor_.take(",")) {
            HANJI_ASSIGN(const int other, participant(cursor_.take_none_of(",:\n;")));
            note.first = std::min(note.first, other);
            note.last = std::max(note.last, other);
        }
        if (!cursor_.take(":")) return cursor_.expected("a colon and the note's words");
        HANJI_ASSIGN(note.label, take_words());
        newest_used_ = std::max(newest_used_, note.last);
        return add(std::move(note));
    }

    Result<> open(std::string_view word) {
        if (std::ssize(open_) >= max_nesting)
            return fail("blocks nest at most {} deep", max_nesting);
        if (!open_.empty() && open_.back().word == "box")
            return fail("a box holds only participants");
        open_.push_back({word, cursor_});
        if (word == "box") {
            if (std::ssize(sequence_.teams) >= max_participants)
                return fail("a sequence has at most {} boxes", max_participants);
            HANJI_ASSIGN(sequence_.teams.emplace_back(),
                         mermaid_label(without_colour(cursor_.take_rest_of_statement())));
            return {};
        }
        if (word == "rect") return cursor_.take_rest_of_statement(), Result<>();
        return add_part(Part::opens, word == "par_over" ? "par" : word);
    }

    Result<> divide(std::string_view word) {
        if (open_.empty() || !open_.back().is_drawn())
            return fail("{} stands outside any alt, par or critical", word);
        return add_part(Part::divides, word);
    }

    Result<> add_part(Part part, std::string_view word) {
        HANJI_ASSIGN(const std::string words, take_words());
        return add(Sequence::Fragment{
            part, words.empty() ? std::string(word) : fmt::format("{} [{}]", word, words)});
    }

    Result<> close() {
        if (open_.empty()) return fail("this end closes nothing");
        const bool is_drawn = open_.back().is_drawn();
        open_.pop_back();
        return is_drawn ? add(Sequence::Fragment{Part::closes}) : Result<>();
    }

    /// A name may have hyphens, so the arrow is the first that the line has.
    std::optional<std::string_view> take_sender_and_arrow(Sequence::Message& message) {
        const std::string_view line = Cursor(cursor_).take_none_of(":\n;");
        const bool has_angle = line.find('>') != std::string_view::npos;
        for (std::size_t length = 1; length < line.size(); ++length) {
            for (const Arrow& arrow : arrows) {
                Cursor ahead(line.substr(length), 1);
                if (!ahead.take(arrow.before) || !ahead.take("-")) continue;
                message.is_dashed = ahead.take("-");
                if (!ahead.take(arrow.after) || (has_angle && arrow.tips[1] == Tip::cross))
                    continue;
                message.tips = arrow.tips;
                cursor_.take(line.size() - ahead.rest().size());
                return trimmed(line.substr(0, length));
            }
        }
        return std::nullopt;
    }

    Result<> message() {
        Sequence::Message message;
        auto sender = take_sender_and_arrow(message);
        if (!sender) return cursor_.expected("a message such as A->>B: words");
        if (sender->ends_with("()")) sender->remove_suffix(2);
        HANJI_ASSIGN(message.from, participant(*sender));
        cursor_.take("()");
        cursor_.skip_blanks();
        const bool activates = cursor_.take("+");
        const bool deactivates = cursor_.take("-");
        HANJI_ASSIGN(message.to, participant(cursor_.take_none_of(":\n;")));
        if (!cursor_.take(":")) return cursor_.expected("a colon and the message's words");
        HANJI_ASSIGN(message.label, take_words());
        if (number_) {
            message.label = fmt::format("{:.10g}. {}", *number_, message.label);
            *number_ += increment_;
        }
        newest_used_ = std::max({newest_used_, message.from, message.to});
        const Sequence::Activation activation{activates ? message.to : message.from, activates};
        HANJI_TRY(add(std::move(message)));
        return activates || deactivates ? add(activation) : Result<>();
    }

    Cursor& cursor_;
    Sequence sequence_;
    std::map<std::string_view, int> ids_;
    /// One that has taken part already cannot be created.
    int newest_used_ = none;
    std::vector<Block> open_;
    std::optional<double> number_;
    double increment_ = 1;
};

}  // namespace

Result<Sequence> parse_sequence(Cursor& cursor) {
    return SequenceParser(cursor).parse();
}

}  // namespace hanji::notation

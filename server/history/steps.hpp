#pragma once

#include <string>
#include <unordered_map>

#include <boost/intrusive/list.hpp>

#include "common/base/block_deque.hpp"
#include "common/log/entry.hpp"

namespace hanji::server {

/// The steps in the undo window, and the order in which undo and redo take them.
class Steps {
    using Hook = boost::intrusive::list_member_hook<
        boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;
    struct Author;

public:
    struct Step {
        Seq id = 0;
        Seq last_entry = 0;
        /// Its newest undo or redo, or 0.
        Seq last_switch = 0;
        /// It has never been undone, so its author may add to it.
        bool open = true;
        /// One of its commands reaches the whole room, and so does switching it.
        bool reaches_room = false;
        std::pair<const std::string, Author>* author = nullptr;
        Hook in_room;
        Hook in_author;
    };

    /// A new step puts the room's undone steps, and its author's, out of reach of redo.
    Step& add(Seq id, const std::string& author);
    /// Adds steps of one entry each, which follow the newest and have its author.
    void add_more(std::size_t count);
    /// Null if the step is not in the window.
    Step* find(Seq id);
    void drop_if_oldest(Seq id);
    std::size_t size() const { return steps_.size(); }

    /// The live step most recently made or redone, or null.
    Step* next_to_undo(UndoScope scope, const std::string& name);
    /// The step most recently undone that is still in reach, or null.
    Step* next_to_redo(UndoScope scope, const std::string& name);
    void set_live(Step& step, bool live);
    /// Neither undo nor redo takes the step again.
    static void pass_over(Step& step);

    static const std::string& author_of(const Step& step);

private:
    /// Newest last.
    template <Hook Step::* Member>
    struct Stacks {
        using List = boost::intrusive::list<Step, boost::intrusive::member_hook<Step, Hook, Member>,
                                            boost::intrusive::constant_time_size<false>>;
        List live;
        List undone;
    };

    struct Author {
        /// As it was spelled in their newest step.
        std::string name;
        Stacks<&Step::in_author> stacks;
        std::size_t step_count = 0;
    };

    Step* newest(UndoScope scope, const std::string& name, bool live);

    Stacks<&Step::in_room> room_;
    /// By person_key().
    std::unordered_map<std::string, Author> authors_;
    BlockDeque<Step> steps_;
};

}  // namespace hanji::server

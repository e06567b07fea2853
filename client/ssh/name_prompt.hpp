#pragma once

#include "client/view/line_editor.hpp"

namespace hanji::ssh {

/// Asks a new guest for a name.
class NamePrompt {
public:
    /// `is_kept` says that the guest has a key, by which the name will be remembered.
    NamePrompt(std::string room, bool is_kept) : room_(std::move(room)), is_kept_(is_kept) {}

    LineEditor::Outcome handle(const InputEvent& event);
    std::string name() const;
    /// `objection` is what was wrong with the last name, if anything.
    Surface render(Size screen, const std::string& objection) const;

private:
    std::string room_;
    bool is_kept_;
    LineEditor line_;
};

}  // namespace hanji::ssh

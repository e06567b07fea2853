#pragma once

#include "client/editor/dialogs/choice_list.hpp"
#include "client/view/app.hpp"

namespace hanji::editor {

/// Asks which of a file's diagrams to edit, and shows the marked one.
class DiagramChooser : public App {
public:
    struct Diagram {
        /// Such as "3-7".
        std::string lines;
        std::string words;
        Canvas canvas;
    };

    DiagramChooser(std::string file_name, std::vector<Diagram> diagrams);

    /// An index, which is that after the last diagram for the whole file. Nothing if the user quit.
    std::optional<std::size_t> choice() const { return choice_; }

    void update(Time /*now*/, Size screen) override { screen_ = screen; }
    void handle(const InputEvent& event) override;
    Surface render() override;
    std::optional<Time> deadline() const override { return std::nullopt; }
    TerminalRequests take_requests() override { return std::exchange(requests_, {}); }

private:
    void choose(std::size_t index);

    std::string file_name_;
    std::vector<Diagram> diagrams_;
    ChoiceList list_;
    std::optional<std::size_t> choice_;
    Size screen_;
    TerminalRequests requests_;
};

}  // namespace hanji::editor

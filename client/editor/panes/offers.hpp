#pragma once

#include "client/editor/panes/pane.hpp"

// The buttons that come and go with what is selected.
namespace hanji::editor {

struct Offer {
    std::string_view label;
    /// For a narrow screen, which leaves the offer out if this is empty.
    std::string_view short_label;
    Click click;
};

/// For the selected boxes or connector.
std::vector<Offer> shape_offers(const Context& context);
/// For the selected cells, or the floating block.
std::vector<Offer> block_offers(const Context& context);

}  // namespace hanji::editor

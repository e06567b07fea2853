#include "client/replay/entry_text.hpp"

#include "common/artwork/commands.hpp"
#include "common/omok/reports.hpp"
#include "common/script/parser.hpp"

namespace hanji {

std::string remark_of_rules(const Entry& entry) {
    return omok::latest_event(entry.rules_state);
}

std::string describe_command(const Entry& entry) {
    std::string text = format_command(entry.command);
    const Style pen = is_setting_command(entry.command.verb) ? Style() : entry.command.pen;
    if (const std::string remark = remark_of_rules(entry); !remark.empty()) {
        text += "  # " + remark;
    } else if (entry.passed_step != 0) {
        text += fmt::format("  # refused, and step {} is passed over", entry.passed_step);
    } else if (!entry.step_author.empty()) {
        text += fmt::format("  # {}'s step {}", entry.step_author, entry.step);
    } else if (!pen.foreground.is_default() || !pen.background.is_default()) {
        text += fmt::format("  # {} on {}", pen.foreground.name(), pen.background.name());
    }
    return text;
}

}  // namespace hanji

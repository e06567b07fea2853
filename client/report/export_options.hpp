#pragma once

#include "client/report/export.hpp"
#include "common/usage/usage.hpp"

namespace hanji {

/// What a user may say of an export, wherever it is written to.
struct ExportOptions {
    /// Its format is empty unless one is given.
    ExportSettings settings{.format = ""};
    /// An entry or a mark. Empty for the newest entry.
    std::string at;
};

/// `format_summary` says which format is taken if none is given.
void add_export_options(Usage& usage, ExportOptions& options, std::string format_summary);

/// The format for an export that has no file's name to go by.
std::string_view format_for_stdout(const ExportSettings& settings);

Result<std::string> export_room(Archive& archive, const ExportOptions& options, Losses& losses);

}  // namespace hanji

#pragma once

#include <span>
#include <string_view>

#include "common/script/scanner.hpp"
#include "common/script/statement.hpp"

namespace hanji {

/// A script word that is not in the command table: a query, a directive to the client, or a letter
/// that is short for a command.
struct DirectiveSpec {
    std::string_view word;
    std::string_view arguments;
    /// Null for an owner's order, which the table of orders reads.
    Result<Statement> (*parse)(Scanner&);
    std::string_view summary;

    std::string usage() const;
    Result<Statement> read(Scanner& line) const;
};

std::span<const DirectiveSpec> directive_table();

}  // namespace hanji

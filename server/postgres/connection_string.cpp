#include "server/postgres/connection_string.hpp"

#include <libpq-fe.h>

#include "common/base/owned.hpp"
#include "common/text/unicode.hpp"

namespace hanji::server::postgres {

Result<> check_connection_string(const std::string& text) {
    constexpr std::string_view form = "write postgresql://USER:PASSWORD@HOST:PORT/DATABASE";
    char* complaint = nullptr;
    const Owned<PQconninfoOption, PQconninfoFree> options(
        PQconninfoParse(text.c_str(), &complaint));
    const Owned<char, PQfreemem> owned_complaint(complaint);
    if (!options) {
        // libpq puts whatever it repeats of the string in quotation marks.
        const std::string_view words = complaint != nullptr ? complaint : "";
        std::string_view cause = words.substr(0, words.find_first_of("\"\n"));
        cause = cause.substr(0, cause.find_last_not_of(": ") + 1);
        const bool names_cause = cause.find(' ') != std::string_view::npos;
        return fail("not a connection string{}; {}",
                    names_cause ? fmt::format(" ({})", printable(cause)) : "", form);
    }
    // A password with a bare @ or / spills into the parts that follow it, which messages name.
    const bool is_uri = text.starts_with("postgresql://") || text.starts_with("postgres://");
    for (const PQconninfoOption* option = options.get(); is_uri && option->keyword != nullptr;
         ++option) {
        const std::string_view keyword = option->keyword;
        const std::string_view value = option->val != nullptr ? option->val : "";
        if ((keyword == "host" || keyword == "port" || keyword == "dbname") &&
            value.find('@') != std::string_view::npos)
            return fail("the address has a stray @; in a password, write @ as %40 and / as %2F");
    }
    return {};
}

}  // namespace hanji::server::postgres

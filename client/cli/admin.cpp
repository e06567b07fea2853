// The commands for a server's owners.

#include "client/cli/commands.hpp"
#include "common/script/parser.hpp"
#include "common/script/scanner.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/text/unicode.hpp"

namespace hanji::cli {

Result<> administer(const AdminArguments& arguments) {
    HANJI_ASSIGN(
        const Statement statement,
        parse_line(arguments.word +
                   (arguments.argument.empty() ? "" : ' ' + in_quotes(arguments.argument))));
    const auto* query = std::get_if<Query>(&statement);
    const auto* order = query != nullptr ? std::get_if<directive::Order>(query) : nullptr;
    if (order == nullptr)
        return fail("{} is no order; see hanji admin --help", quoted_excerpt(arguments.word));

    ClientOptions options;
    options.name = "admin";
    options.archive_only = true;
    options.creates_room = order->word == "invite";
    HANJI_ASSIGN(Client client, Client::connect(arguments.room, std::move(options)));
    HANJI_ASSIGN(const std::string text,
                 at_place(arguments.room.text(), client.order(order->word, order->argument)));
    return write_file(arguments.output, text, {.secret = true});
}

Result<> list_rooms(const RoomsArguments& arguments) {
    HANJI_ASSIGN(const auto names, Client::list_rooms(arguments.server));
    std::string lines;
    for (const std::string& name : names) lines += name + '\n';
    return write_file("-", lines);
}

}  // namespace hanji::cli

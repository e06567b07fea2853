// The commands for a server's owners.

#include <fmt/ranges.h>

#include "client/cli/commands.hpp"
#include "client/cli/options.hpp"
#include "common/script/parser.hpp"
#include "common/script/scanner.hpp"
#include "common/system/files.hpp"
#include "common/text/unicode.hpp"

namespace hanji::cli {
namespace {

struct AdminArguments {
    Address room;
    std::string word;
    std::string argument;
    std::string output = "-";
};

Result<> administer(const AdminArguments& arguments) {
    HANJI_ASSIGN(
        const Statement statement,
        parse_line(arguments.word +
                   (arguments.argument.empty() ? "" : ' ' + in_quotes(arguments.argument))));
    const auto* query = std::get_if<Query>(&statement);
    const auto* order = query != nullptr ? std::get_if<Order>(query) : nullptr;
    if (order == nullptr)
        return fail("{} is no order; see hanji admin --help", quoted_excerpt(arguments.word));

    ClientOptions options;
    options.name = "admin";
    options.archive_only = true;
    options.creates_room = std::holds_alternative<order::Invite>(*order);
    HANJI_ASSIGN(Client client, Client::connect(arguments.room, std::move(options)));
    HANJI_ASSIGN(const std::string text, at_place(arguments.room.text(), client.order(*order)));
    return write_file(arguments.output, text, {.secret = true});
}

Result<> list_rooms(const Address& server) {
    HANJI_ASSIGN(const auto names, Client::list_rooms(server));
    std::string lines;
    for (const std::string& name : names) lines += name + '\n';
    return write_file("-", lines);
}

}  // namespace

Usage admin_command() {
    Usage usage{"admin",
                "Give an owner's order",
                {"hanji admin @owner.invite invite viewer", "hanji admin @owner.invite kick eve"}};
    auto& arguments = usage.runs(administer);
    usage.add("ADDRESS", "", arguments.room, find_address, "The room, with an owner's invite")
        .is_required = true;
    std::vector<std::string_view> orders;
    for (const OrderSpec& spec : order_table()) orders.push_back(spec.word);
    Option& order = usage.add("ORDER", "", arguments.word, fmt::to_string(fmt::join(orders, ", ")));
    order.is_required = true;
    order.choices = orders;
    usage.add("ARGUMENT", "", arguments.argument, "A role, an invite's number, or a name");
    usage.add("-o,--output", "FILE", arguments.output,
              "Write the answer to a file that only you can read");
    return usage;
}

Usage rooms_command() {
    Usage usage{"rooms", "List a server's rooms", {"hanji rooms hanji://localhost"}};
    add_address(usage, usage.runs(list_rooms));
    return usage;
}

}  // namespace hanji::cli

#include "common/drawing/table.hpp"
#include "common/orders/order.hpp"
#include "common/script/parser.hpp"
#include "common/text/line_reader.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/address.hpp"
#include "proto/command.pb.h"
#include "tests/support/checks.hpp"

using namespace hanji;
using namespace std::string_literals;

namespace {

/// The lines of a file that arrives in pieces of `piece` bytes, with | after each.
std::string read_lines(std::string_view bytes, std::size_t piece) {
    LineReader reader;
    std::string lines;
    for (bool more = true; more; bytes.remove_prefix(std::min(piece, bytes.size()))) {
        more = !bytes.empty();
        reader.feed(bytes.substr(0, piece));
        while (const auto line = reader.next())
            lines += fmt::format("{}|", line->value_or("too long"));
    }
    return lines;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(script_suite)

BOOST_AUTO_TEST_CASE(lines_read_the_same_however_they_were_saved_or_split) {
    for (const std::string& file :
         {"a\n😀\n"s, "a\r\n😀"s, "a\r😀\r"s, "\uFEFFa\n😀\n\x1A"s,
          "\xFF\xFE"
          "a\0\r\0\n\0\x3D\xD8\x00\xDE"s,
          "\xFE\xFF\0a\0\n\xD8\x3D\xDE\x00"s, "a\0\n\0\x3D\xD8\x00\xDE"s}) {
        for (const std::size_t piece : {1, 2, 3, 100})
            BOOST_TEST(read_lines(file, piece) == "a|😀|");
    }
}

BOOST_AUTO_TEST_CASE(a_short_first_line_does_not_wait_for_the_next) {
    LineReader reader;
    reader.feed("S\n");
    BOOST_TEST(must(reader.next().value()) == "S");
}

BOOST_AUTO_TEST_CASE(an_endless_line_is_one_error) {
    BOOST_TEST(read_lines("a\n" + std::string(3 * LineReader::max_line_bytes, 'x') + "\nb",
                          65'536) == "a|too long|b|");
}

BOOST_AUTO_TEST_CASE(a_character_is_bare_or_quoted) {
    for (const auto& [written, meant] : std::map<std::string, std::string>{{"#", "#"},
                                                                           {"\"", "\""},
                                                                           {"\" \"", " "},
                                                                           {"\"\t\"", " "},
                                                                           {R"(""")", "\""},
                                                                           {R"("\"")", "\""},
                                                                           {"\\", "\\"},
                                                                           {R"("\")", "\\"},
                                                                           {"한", "한"}}) {
        BOOST_TEST(command_of("put 1 1 " + written).text == meant);
    }
}

BOOST_AUTO_TEST_CASE(a_formatted_command_reads_back) {
    for (const char* line : {"put 1 2 \" \"", "put 1 2 \"\\\"\"", "rect -3 1 9 2 #", "I 4 5",
                             "undo", "redo mine", R"(text 1 1 "a \"b\"\n\\n")", "clear"}) {
        BOOST_TEST(format_command(command_of(line)) == line);
    }
    BOOST_TEST(format_command(command_of(" \tUNDO  Mine ")) == "undo mine");
    BOOST_TEST(format_command(command_of("V 2 5 3 W")) == "rect 2 5 2 3 W");
}

BOOST_AUTO_TEST_CASE(errors_say_what_to_write) {
    BOOST_TEST(fails_with(parse_line("l 1 1 A"), "did you mean L?"));
    BOOST_TEST(fails_with(parse_line("i 1 1"), "did you mean I?"));
    BOOST_TEST(fails_with(parse_line("claer"), "unknown command 'claer'"));
    BOOST_TEST(
        fails_with(parse_line("put 1 x A"), "Y must be a whole number, not 'x'; write put X Y C"));
    BOOST_TEST(fails_with(parse_line("put 1 1.5 A"), "whole number"));
    BOOST_TEST(fails_with(parse_line("put 1 1"), "C is missing"));
    BOOST_TEST(fails_with(parse_line("show 1"), "one argument too many"));
    BOOST_TEST(fails_with(parse_line("text 1 1 \"open"), "closing quote"));
    BOOST_TEST(fails_with(parse_line("undo yours"), "expected mine"));
    BOOST_TEST(fails_with(parse_line("put 1 1 \xE9"), "not UTF-8"));
    BOOST_TEST(fails_with(parse_line("\x1b[2J"), "'\\x1B[2J'"));
}

BOOST_AUTO_TEST_CASE(the_table_and_the_schema_number_the_verbs_alike) {
    BOOST_TEST(std::ssize(command_table()) == proto::Verb_MAX);
    for (const CommandSpec& spec : command_table()) {
        BOOST_TEST(find_command(spec.verb) == &spec);
        const std::string name = proto::Verb_Name(static_cast<proto::Verb>(spec.verb));
        BOOST_TEST(ascii_lower(name) == "verb_" + ascii_lower(spec.word));
    }
}

BOOST_AUTO_TEST_CASE(addresses_have_defaults_and_safe_names) {
    BOOST_TEST(must(Address::parse("hanji://box")).text() == "hanji://box:7437/main");
    BOOST_TEST(must(Address::parse("[::1]:80/Plan/")).text() == "hanji://[::1]:80/plan");
    BOOST_TEST(fails_with(Address::parse("hanji://box/../up"), "cannot name a room"));
    BOOST_TEST(fails_with(Address::parse("hanji://box/" + std::string(65, 'a')), "1 to 64"));
    BOOST_TEST(fails_with(Address::parse("hanji://box:70000"), "port"));
    BOOST_TEST(fails_with(Address::parse("hanji://box/my plan?"), "cannot name a room"));
    BOOST_TEST(fails_with(Address::parse("hanji://:80"), "no host"));
    BOOST_TEST(must(Address::parse(" HANJI://my_box/ ")).text() == "hanji://my_box:7437/main");
    BOOST_TEST(must(Address::parse("[fe80::1%eth0]:80")).server.host == "fe80::1%eth0");
    BOOST_TEST(must(Endpoint::parse("[fe80::1%eth0]")).host == "fe80::1%eth0");
    BOOST_TEST(must(Endpoint::parse("0.0.0.0:0")).port == 0);
    BOOST_TEST(fails_with(Endpoint::parse("[::1"), "in brackets"));
    BOOST_TEST(must(Address::parse("10.0.0.5.example.org:1")).server.host ==
               "10.0.0.5.example.org");
    BOOST_TEST(must(Address::parse("[127.0.0.1]/a-b")).text() == "hanji://127.0.0.1:7437/a-b");
    for (const std::string typo : {"box:80plan", "box:80:plan"}) {
        // Boost.URL 1.81 takes the rest for a path. A later one may refuse the address itself.
        const auto parsed = Address::parse("hanji://" + typo);
        const bool is_refused_by_boost =
            BOOST_VERSION >= 108'200 && fails_with(parsed, "write hanji://HOST[:PORT]");
        BOOST_TEST((is_refused_by_boost || fails_with(parsed, "the port in '" + typo + "'")), typo);
    }
    BOOST_TEST(fails_with(Address::parse("hanji://box/[plan]"), "cannot name a room"));
    const std::string invite = fmt::format("hanji://{0:_<24}.{0:-<24}@box:1/plan", "a");
    BOOST_TEST(must(Address::parse(invite.substr(0, 30) + " \r\n" + invite.substr(30))).invite() ==
               invite);
    BOOST_TEST(fails_with(Address::parse(invite + invite), "the invite is damaged"));
    BOOST_TEST(fails_with(Address::parse("http://box"), "is no address"));
}

BOOST_AUTO_TEST_CASE(every_order_is_written_as_it_is_read_and_no_other_word_is_one) {
    for (const OrderSpec& spec : order_table()) {
        const OrderText text{std::string(spec.word), spec.argument.empty() ? "" : "viewer"};
        const OrderText again = text_of(must(parse_order(text)));
        BOOST_TEST(again.word == text.word);
        BOOST_TEST(again.argument == text.argument);
    }
    BOOST_TEST(fails_with(parse_order({"block"}), "does not know the order"));
    BOOST_TEST(fails_with(parse_order({"invite", "boss"}), "a role is viewer, editor or owner"));
}

BOOST_AUTO_TEST_SUITE_END()

#include "client/web/page_input.hpp"

#include <boost/json.hpp>

#include "client/input/xterm.hpp"
#include "common/text/unicode.hpp"

namespace hanji::web {
namespace {

namespace json = boost::json;

constexpr std::size_t max_word_bytes = 4096;
constexpr std::size_t least_secret_bytes = 16;

/// Takes a message's values in order. It throws at one that is missing, or of another type.
class Values {
public:
    explicit Values(const json::array& array) : array_(array) {}

    bool has_more() const { return next_ < array_.size(); }
    std::string text() { return std::string(take().as_string()); }
    std::string word() {
        std::string taken = text();
        if (taken.size() > max_word_bytes) throw std::length_error("a word is too long");
        return taken;
    }
    Point point() { return {take().to_number<std::int16_t>(), take().to_number<std::int16_t>()}; }
    Size size() { return {take().to_number<std::int16_t>(), take().to_number<std::int16_t>()}; }
    std::uint64_t id() { return take().to_number<std::uint64_t>(); }

    template <class Choice>
    Choice one_of(std::initializer_list<std::string_view> words) {
        const auto* found = std::ranges::find(words, word());
        if (found == words.end()) throw std::out_of_range("no such choice");
        return static_cast<Choice>(found - words.begin());
    }

private:
    const json::value& take() { return array_.at(next_++); }

    const json::array& array_;
    std::size_t next_ = 0;
};

input::Events keys_of(std::string_view text) {
    input::Events events;
    while (!text.empty()) {
        if (const auto press =
                key_of_character(take_code_point(text).value_or(replacement_character));
            press && press->modifiers == 0)
            events.emplace_back(*press);
    }
    return events;
}

Result<PageInput> read_hello(Values& values) {
    input::Hello hello{values.word(), values.word(), values.word(), values.size()};
    if (values.has_more()) hello.place = values.point();
    if (hello.secret.size() < least_secret_bytes) return fail("the secret is too short");
    return hello;
}

Result<PageInput> read(Values values) {
    const std::string kind = values.word();
    if (kind == "hello") return read_hello(values);
    if (kind == "name") return input::Name{values.word()};
    if (kind == "size") return input::Resize{values.size()};
    if (kind == "text") return keys_of(values.word());
    if (kind == "paste") return input::Events{Paste{values.text()}};
    if (kind == "key") {
        const auto press = KeyPress::parse(values.word());
        return press ? input::Events{*press} : input::Events();
    }
    if (kind == "mouse") {
        return input::Events{Mouse{values.one_of<Mouse::Action>({"press", "drag", "release"}),
                                   values.point(),
                                   values.one_of<Mouse::Button>({"left", "middle", "right"})}};
    }
    if (kind == "scroll") {
        return input::Events{Mouse{.action = Mouse::Action::wheel,
                                   .place = values.point(),
                                   .direction = values.point(),
                                   .is_fine = true}};
    }
    if (kind == "use") return input::Use{values.word()};
    if (kind == "say") return input::Say{values.word()};
    if (kind == "go") return input::GoTo{values.id()};
    if (kind == "download")
        return input::Download{values.word(), values.one_of<Theme>({"dark", "light"})};
    if (kind == "ping") return input::Ping{};
    return fail("no message is of the kind {}", quoted_excerpt(kind));
}

}  // namespace

Result<PageInput> parse_page_input(std::string_view message) try {
    return read(Values(json::parse(message).as_array()));
} catch (const std::exception&) {
    return fail("a message is malformed");
}

}  // namespace hanji::web

#include "common/text/names.hpp"

#include <algorithm>

#include "common/text/unicode.hpp"

namespace hanji {

Result<std::string> room_name(std::string_view name) {
    std::string folded = ascii_lower(name);
    if (folded.empty() || folded.size() > max_room_name_length ||
        folded.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
        return fail("{} cannot name a room: use 1 to {} letters, digits, - and _",
                    quoted_excerpt(name), max_room_name_length);
    }
    return folded;
}

Result<> check_person_name(std::string_view name) {
    if (name.size() > max_person_name_bytes) {
        return fail("the name {} is longer than {} bytes", quoted_excerpt(name),
                    max_person_name_bytes);
    }
    if (!is_printable(name)) {
        return fail("the name {} has a control character, or is not UTF-8", quoted_excerpt(name));
    }
    if (text_width(trimmed(name)) == 0) return fail("a name cannot be empty");
    if (trimmed(name) != name) {
        return fail("the name {} starts or ends with a space", quoted_excerpt(name));
    }
    return {};
}

std::string person_key(std::string_view name) {
    // This runs for every step, and folding Unicode takes longer than most edits do.
    thread_local std::string last_name;
    thread_local std::string last_key;
    if (std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; }))
        return ascii_lower(name);
    if (name != last_name) {
        last_name = name;
        last_key = folded(name);
    }
    return last_key;
}

bool is_same_person(std::string_view a, std::string_view b) {
    return a == b || (!a.empty() && !b.empty() && person_key(a) == person_key(b));
}

Result<> check_mark_name(std::string_view name) {
    HANJI_TRY(check_person_name(name));
    if (name.find_first_not_of("0123456789") != std::string_view::npos) return {};
    return fail("a mark cannot be a number, which would stand for an entry");
}

}  // namespace hanji

#include "client/replay/moments.hpp"

#include <ctime>

#include "common/log/log_reader.hpp"
#include "common/text/unicode.hpp"

namespace hanji {

Result<Seq> find_entry(Archive& archive, std::string_view when) {
    HANJI_ASSIGN(const Seq last, archive.last_seq());
    if (when.empty()) return last;
    if (to_number<Seq>(when)) return Notes().find(when, last);
    HANJI_ASSIGN(const Moment present, moment_at(archive, last));
    return present.notes.find(when, last);
}

Result<Seq> entry_at_time(Archive& archive, Time time) {
    Seq low = 0;
    HANJI_ASSIGN(Seq high, archive.last_seq());
    while (low < high) {
        const Seq middle = low + (high - low + 1) / 2;
        HANJI_TRY(for_each_entry(archive, middle - 1, middle, [&](const Entry& entry) {
            if (entry.time <= time) {
                low = middle;
            } else {
                high = middle - 1;
            }
            return Result<>();
        }));
    }
    return low;
}

std::optional<Time> parse_local_time(const std::string& text, Time near) {
    for (const char* form : {"%H:%M", "%H:%M:%S", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S"}) {
        const std::time_t day = to_ms(near) / 1000;
        std::tm fields{};
        ::localtime_r(&day, &fields);
        fields.tm_sec = 0;
        fields.tm_isdst = -1;
        const char* end = ::strptime(text.c_str(), form, &fields);
        if (end != nullptr && *end == '\0')
            return time_from_ms(std::int64_t{std::mktime(&fields)} * 1000 + 999);
    }
    return std::nullopt;
}

}  // namespace hanji

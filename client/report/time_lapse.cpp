#include "client/report/time_lapse.hpp"

#include "common/formats/gif.hpp"
#include "common/log/playback.hpp"

namespace hanji {

Result<std::string> write_time_lapse(Archive& archive, Seq last, Rect area,
                                     const WriteSettings& settings, Losses& losses) {
    constexpr Duration whole_length{12'000};
    constexpr Duration longest_frame{400};
    constexpr Duration final_pause{3000};

    HANJI_ASSIGN(const Moment result, moment_at(archive, last));
    const Seq frames = std::clamp<Seq>(last, 1, max_time_lapse_frames);
    const Duration length = std::min(longest_frame, whole_length / static_cast<int>(frames));
    GifWriter writer(result.artwork.properties(), settings, losses);
    Playback playback(archive);
    for (Seq frame = 1; frame <= frames; ++frame) {
        HANJI_TRY(playback.seek(last * frame / frames));
        Canvas shown(area.size(), result.canvas().blank());
        const Canvas drawn_on = shown_frame(playback.artwork(), playback.frame());
        if (const Rect part = area & drawn_on.bounds(); !part.empty())
            shown.copy(drawn_on, part, {});
        HANJI_TRY(writer.add_frame(shown, frame < frames ? length : final_pause));
    }
    return std::move(writer).finish();
}

}  // namespace hanji

#include "client/cli/earlier_work.hpp"

#include "client/cli/question.hpp"
#include "client/report/export.hpp"
#include "common/artwork/overlaying.hpp"
#include "common/system/file_identity.hpp"
#include "common/system/files.hpp"

namespace hanji::cli {
namespace {

namespace fs = std::filesystem;

std::string key_of(const RoomPlace& place) {
    if (const auto* address = std::get_if<Address>(&place))
        return address->text() + ' ' + address->fingerprint;
    const auto* path = std::get_if<fs::path>(&place);
    return path != nullptr ? display_name(real_path(*path).value_or(*path)) : "";
}

bool is_missing_file(const RoomPlace& place) {
    const auto* path = std::get_if<fs::path>(&place);
    std::error_code error;
    return path != nullptr && !fs::exists(*path, error);
}

std::string count_of_edits(std::size_t count) {
    return fmt::format("{} unsent edit{}", count, count == 1 ? "" : "s");
}

}  // namespace

EarlierWork::EarlierWork(const RoomPlace& place, const std::string& name, std::string title)
    : place_(key_of(place)),
      is_on_server_(std::holds_alternative<Address>(place)),
      is_new_file_(is_missing_file(place)),
      name_(name),
      title_(std::move(title)),
      found_(LeftoverFile::find(name)) {}

void EarlierWork::prepare(ClientOptions& options) const {
    options.unsent_file = std::make_shared<UnsentFile>(place_, name_);
    // Whoever removes a file and starts it afresh has lost nothing.
    if (is_new_file_) return;
    for (const LeftoverFile& left : found_) {
        if (left.work->place == place_) options.acknowledged = left.work->acknowledged;
    }
}

Result<> EarlierWork::offer_in(JoinedRoom& room) const {
    const std::uint64_t room_id = room.client().archive().info().id;
    for (const LeftoverFile& left : found_) {
        // A host who shares a file again has a new invite, but the same room.
        const bool is_here = left.work->place == place_;
        const bool has_moved =
            is_on_server_ && left.work->room_id == room_id && Address::has_scheme(left.work->place);
        if (left.work->commands.empty()) {
            if (is_here) left.remove();
        } else if (is_here || has_moved) {
            HANJI_TRY(offer(left, room));
        }
    }
    return {};
}

Result<> EarlierWork::offer_without_room(const Error& cause) const {
    for (const LeftoverFile& left : found_) {
        if (left.work->place == place_ && !left.work->commands.empty())
            HANJI_TRY(offer_picture(left, cause, left.work->canvas));
    }
    return {};
}

Result<> EarlierWork::offer(const LeftoverFile& left, JoinedRoom& room) const {
    const Canvas& kept = left.work->canvas;
    const Canvas under = is_blank(kept) ? room.client().view().canvas() : kept;
    ClientOptions options;
    options.name = left.work->name;
    options.resumes = left.work;
    auto earlier = room.join_too(std::move(options));
    if (!earlier) return offer_picture(left, earlier.error(), under);

    // By this reply, the room has said which of the commands it has.
    HANJI_TRY(earlier->archive().last_seq());
    if (const std::size_t count = earlier->view().pending; count > 0) {
        HANJI_ASSIGN(const char answer,
                     ask_user(fmt::format("{}: you have {} from last time.\nApply, keep as a "
                                          "picture, decide later, or discard? [A/p/l/d]",
                                          title_, count_of_edits(count)),
                              {"apply", "yes", "picture", "later", "discard"}));
        if (answer != 'a' && answer != 'y') return keep_or_discard(answer, left, under);
        earlier->release();
        HANJI_TRY(earlier->sync());
    }
    if (const auto applied = check_none_refused(earlier->take_events()); !applied)
        return offer_picture(left, applied.error(), under);
    left.remove();
    return room.client().sync();
}

Result<> EarlierWork::offer_picture(const LeftoverFile& left, const Error& cause,
                                    const Canvas& under) const {
    HANJI_ASSIGN(
        const char answer,
        ask_user(fmt::format("{}: you have {} from last time, which cannot all be applied: {}\n"
                             "Keep as a picture, decide later, or discard? [P/l/d]",
                             title_, count_of_edits(left.work->commands.size()), cause.message),
                 {"picture", "later", "discard"}));
    return keep_or_discard(answer, left, under);
}

Result<> EarlierWork::keep_or_discard(char answer, const LeftoverFile& left,
                                      const Canvas& under) const {
    if (answer == 'l') return {};
    if (answer == 'p') {
        const fs::path path = unused_name(fs::path(title_).stem().native() + "-unsent.ansi");
        Losses losses;
        HANJI_ASSIGN(const std::string bytes,
                     export_picture({left.work->picture_on(under)}, {.format = "ansi"}, losses));
        HANJI_TRY(write_file(path, bytes));
        fmt::print(stderr, "wrote {}\n", display_name(path));
    }
    left.remove();
    return {};
}

}  // namespace hanji::cli

#include "client/net/unsent_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "client/sync/session.hpp"
#include "common/system/environment.hpp"
#include "common/system/file_identity.hpp"
#include "common/system/files.hpp"
#include "common/text/names.hpp"
#include "common/wire/canvas_codec.hpp"
#include "common/wire/command_codec.hpp"
#include "proto/unsent.pb.h"

namespace hanji {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_bytes = std::size_t{1} << 30;
/// A file of this size starts afresh once it has no commands.
constexpr std::size_t worth_emptying = std::size_t{64} * 1024;

fs::path unsent_folder() {
    return state_folder() / "unsent";
}

Result<> add_record(const proto::UnsentRecord& record, UnsentWork& work,
                    std::map<Ticket, Command>& commands) {
    if (record.client_id() != 0)
        work = {.place = record.place(), .name = record.name(), .client_id = record.client_id()};
    const proto::Resume& resume = record.resume();
    work.room_id = record.room_id();
    work.acknowledged = {resume.room_id(), {resume.seq(), resume.checksum()}};
    work.sending_since = time_from_ms(resume.sending_since_ms());
    work.settled = resume.settled();
    if (record.has_picture()) {
        HANJI_ASSIGN(work.canvas, decode(record.picture()));
    }
    for (Ticket ticket = record.commands().first_counter();
         const auto& message : record.commands().commands()) {
        Command command;
        HANJI_TRY(decode(message, command));
        commands[ticket++] = std::move(command);
    }
    return {};
}

/// A kill may have cut the last record short. That one was never sent, nor shown.
UnsentWork read_work(std::string_view bytes) {
    UnsentWork work;
    std::map<Ticket, Command> commands;
    PacketReader records;
    records.feed(bytes);
    for (proto::UnsentRecord record;;) {
        const auto packet = records.next(max_file_bytes).value_or(std::nullopt);
        if (!packet || !parse_message(*packet, record) || !add_record(record, work, commands))
            break;
    }
    for (Ticket ticket = work.settled + 1; commands.contains(ticket); ++ticket)
        work.commands.push_back(std::move(commands[ticket]));
    return work;
}

}  // namespace

void UnsentFile::keep(const Session& session) {
    const bool has_anything = session.pending() > 0 || session.acknowledged() != RoomPosition{};
    if (!session.has_been_online() || (!file_ && !has_anything)) return;
    if (!file_) state_ = open(session);
    if (!file_) return;
    // After a failure the last record may be torn, so nothing can be added to it.
    if (!state_ || (session.pending() == 0 && written_.bytes >= worth_emptying)) {
        std::ignore = ::ftruncate(file_.get(), 0);
        written_ = {};
    }
    const std::string record = next_record(session);
    written_.bytes += record.size();
    state_ = write_all(file_.get(), record);
}

Result<> UnsentFile::open(const Session& session) {
    HANJI_TRY(make_folders(unsent_folder()));
    const fs::path path = unsent_folder() / fmt::format("{:016x}", session.client_id());
    file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
    if (!file_) return fail("{}: {}", display_name(path), system_error_text());
    ::flock(file_.get(), LOCK_EX);
    return {};
}

std::string UnsentFile::next_record(const Session& session) {
    const Ticket newest = session.newest_ticket();
    const Replica& replica = session.replica();
    // Writing the canvas at every edit would be slow, so that waits until the room is out of reach.
    const bool needs_canvas = session.pending() > 0 && session.connection() != Connection::online &&
                              written_.canvas_at != replica.position();
    if (written_.bytes > 0 && !needs_canvas && written_.newest == newest &&
        written_.settled == session.settled() && written_.acknowledged == session.acknowledged())
        return {};

    proto::UnsentRecord record;
    if (written_.bytes == 0) {
        record.set_place(place_);
        record.set_name(name_);
        record.set_client_id(session.client_id());
    }
    record.set_room_id(session.room_info().id);
    proto::Resume& resume = *record.mutable_resume();
    resume.set_room_id(session.acknowledged().room_id);
    resume.set_seq(session.acknowledged().position.seq);
    resume.set_checksum(session.acknowledged().position.checksum);
    resume.set_settled(session.settled());
    resume.set_sending_since_ms(to_ms(session.sending_since()));

    const Ticket first = std::max(written_.newest, session.settled()) + 1;
    record.mutable_commands()->set_first_counter(first);
    for (Ticket ticket = first; ticket <= newest; ++ticket)
        encode(session.pending_command(ticket), *record.mutable_commands()->add_commands());
    if (needs_canvas) {
        encode(replica.canvas(), *record.mutable_picture());
        written_.canvas_at = replica.position();
    } else if (first <= newest && written_.canvas_at != replica.position()) {
        encode(Canvas(replica.canvas().size(), replica.canvas().blank()),
               *record.mutable_picture());
        written_.canvas_at.reset();
    }
    written_.settled = session.settled();
    written_.newest = newest;
    written_.acknowledged = session.acknowledged();
    return *make_packet(record);
}

Result<> UnsentFile::finish() const {
    HANJI_TRY(state_);
    if (file_ && ::fsync(file_.get()) != 0) return fail("{}", system_error_text());
    return {};
}

std::vector<LeftoverFile> LeftoverFile::find(const std::string& name) {
    constexpr std::chrono::days retention{90};
    std::vector<LeftoverFile> found;
    std::error_code error;
    for (fs::directory_iterator file(unsent_folder(), error); !error && file != end(file);
         file.increment(error)) {
        auto lock = open_for_reading(file->path());
        if (!lock || ::flock(lock->get(), LOCK_EX | LOCK_NB) != 0) continue;
        const auto bytes = read_file(file->path(), max_file_bytes);
        if (!bytes) continue;
        LeftoverFile left{std::make_shared<const UnsentWork>(read_work(*bytes)), file->path(),
                          *std::move(lock)};
        const std::chrono::nanoseconds modified(stamp_of(left.lock).modified_ns);
        if (left.work->commands.empty() &&
            modified + retention < current_time().time_since_epoch()) {
            left.remove();
        } else if (is_same_person(left.work->name, name)) {
            found.push_back(std::move(left));
        }
    }
    std::ranges::sort(found, {},
                      [](const LeftoverFile& left) { return stamp_of(left.lock).modified_ns; });
    return found;
}

void LeftoverFile::remove() const {
    std::error_code error;
    fs::remove(path, error);
}

}  // namespace hanji

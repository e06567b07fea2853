#include "server/sequencer/upload.hpp"

#include "common/log/batch_reader.hpp"
#include "proto/wire.pb.h"
#include "server/peer/client_message.hpp"

namespace hanji::server {

Result<std::optional<std::uint64_t>> Upload::take(std::string_view packet) {
    proto::ClientMessage message;
    HANJI_TRY(parse_client_message(packet, /*only_reads=*/true, message));
    if (!message.has_request()) return std::nullopt;
    if (!message.request().has_upload() || is_published_)
        return fail("this connection can only upload one room");
    proto::Request::Upload& part = *message.mutable_request()->mutable_upload();

    // The first part has the first entries, so a client that has come back cannot make a room of
    // what it had left to send.
    if (!staged_) {
        if (!part.batches().empty() && part.batches(0).first_seq() != 1)
            return fail("the upload was interrupted; start it again");
        HANJI_ASSIGN(staged_, catalog_.stage(name_, part.source_id()));
        HANJI_ASSIGN(copy_, RoomCopy::into(staged_->store()));
    }
    for (proto::SealedBatch& batch : *part.mutable_batches()) HANJI_TRY(add(take_batch(batch)));
    if (part.last()) HANJI_TRY(copy_->finish());
    if (staged_->store().stored_bytes() > max_bytes_)
        return fail(ErrorKind::full,
                    "a room has at most {} bytes on this server; --no-history makes a small copy",
                    max_bytes_);
    if (part.last()) HANJI_TRY(staged_->publish());
    is_published_ = part.last();
    return message.request().id();
}

Result<> Upload::add(const SealedBatch& batch) {
    if (batch.before != position_) return fail("entry {} came out of order", batch.before.seq + 1);
    HANJI_TRY(for_each_entry(batch, [&](const Entry& entry) { return copy_->add(entry); }));
    position_ = batch.after;
    return {};
}

}  // namespace hanji::server

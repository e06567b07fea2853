#include "client/sync/past_check.hpp"

#include "proto/wire.pb.h"

namespace hanji {

PastCheck::PastCheck(RoomPosition seen, Canvas canvas, RoomPosition acknowledged, RoomPosition now,
                     const std::function<RequestId(proto::Request)>& ask)
    : seen_{seen}, acknowledged_{acknowledged}, canvas_(std::move(canvas)) {
    for (Question* question : {&seen_, &acknowledged_}) {
        const auto [room_id, position] = question->place;
        if (position.seq == 0 || room_id != now.room_id || position.seq >= now.position.seq) {
            question->is_in_log = position.seq == 0 || question->place == now;
            continue;
        }
        // A batch's checksum vouches for the whole log up to it.
        proto::Request request;
        request.mutable_batches()->set_after(position.seq - 1);
        question->request = ask(std::move(request));
    }
}

bool PastCheck::advance(const std::function<std::shared_ptr<proto::Reply>(RequestId)>& take_reply) {
    for (Question* question : {&seen_, &acknowledged_}) {
        const auto reply = question->is_in_log ? nullptr : take_reply(question->request);
        if (!reply) continue;
        question->is_in_log = reply->batches_size() > 0 &&
                              Position{reply->batches(0).last_seq(),
                                       reply->batches(0).checksum()} == question->place.position;
    }
    return seen_.is_in_log && acknowledged_.is_in_log;
}

std::optional<Rewound> PastCheck::result() const {
    const bool lacks_own_edits = acknowledged_.is_in_log == false;
    if (seen_.is_in_log == false) return Rewound{lacks_own_edits, canvas_};
    return lacks_own_edits ? std::optional(Rewound{true}) : std::nullopt;
}

}  // namespace hanji

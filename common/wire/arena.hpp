#pragma once

#include <google/protobuf/arena.h>

namespace hanji {

/// A message that the arena owns. Arena::Create() does this only from protobuf 26 on, and
/// Arena::CreateMessage() is gone from protobuf 30.
template <class Message>
Message* new_message(google::protobuf::Arena& arena) {
    return Message::default_instance().New(&arena);
}

}  // namespace hanji

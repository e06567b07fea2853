#include "common/wire/error_codec.hpp"

#include "common/text/unicode.hpp"
#include "proto/wire.pb.h"

namespace hanji {
namespace {

static_assert(static_cast<int>(ErrorKind::storage) == proto::ErrorKind_MAX);

Error error_of(const std::string& words, proto::ErrorKind kind) {
    return {printable(words),
            proto::ErrorKind_IsValid(kind) ? static_cast<ErrorKind>(kind) : ErrorKind::refused};
}

}  // namespace

void encode(const Error& error, proto::Failure& message) {
    message.set_reason(printable(error.message));
    message.set_temporary(error.kind == ErrorKind::unavailable);
    message.set_kind(static_cast<proto::ErrorKind>(error.kind));
}

Error decode(const proto::Failure& message) {
    // A server without kinds says only whether the failure is temporary.
    return error_of(message.reason(),
                    message.temporary() ? proto::ERROR_UNAVAILABLE : message.kind());
}

void encode(const Refusal& refusal, proto::Refusal& message) {
    message.set_counter(refusal.ticket);
    message.set_reason(refusal.cause.message);
    message.set_kind(static_cast<proto::ErrorKind>(refusal.cause.kind));
}

Refusal decode(const proto::Refusal& message) {
    return {message.counter(), error_of(message.reason(), message.kind())};
}

void encode(const Error& error, proto::Reply& message) {
    message.set_error(error.message);
    message.set_error_kind(static_cast<proto::ErrorKind>(error.kind));
}

Result<> check(const proto::Reply& message) {
    if (message.error().empty()) return {};
    return fail(error_of(message.error(), message.error_kind()));
}

}  // namespace hanji

#pragma once

#include "common/wire/refusal.hpp"

// Errors as they cross the wire. A decoded message is safe to print.
namespace hanji {

namespace proto {
class Failure;
class Refusal;
class Reply;
}  // namespace proto

void encode(const Error& error, proto::Failure& message);
Error decode(const proto::Failure& message);

void encode(const Refusal& refusal, proto::Refusal& message);
Refusal decode(const proto::Refusal& message);

void encode(const Error& error, proto::Reply& message);
/// Fails with the reply's error, if it has one.
Result<> check(const proto::Reply& message);

}  // namespace hanji

#include "client/guest/runtime.hpp"

#include <boost/asio/require.hpp>
#include <boost/asio/strand.hpp>

#include "common/secure/secrets.hpp"
#include "common/system/environment.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"

namespace hanji::guest {

asio::any_io_executor Runtime::make_strand() {
    return asio::make_strand(
        asio::require(network.get_executor(), asio::execution::relationship.continuation));
}

Result<Address> Runtime::address_for(const Guest& guest) const {
    constexpr std::size_t token_length = 24;
    // The message does not quote the name, since a mistyped one may have the token in it.
    const auto room = room_name(guest.room);
    if (!room)
        return fail("that is no room's name: use 1 to {} letters, digits, - and _",
                    max_room_name_length);
    if (!is_private()) return Address{settings.server, *room};
    if (guest.token.empty())
        return fail(ErrorKind::forbidden, "this server is private; you need an invite");
    if (guest.token.size() != token_length || !is_printable(guest.token))
        return fail(ErrorKind::forbidden, "the invite is damaged; copy all of it again");
    return Address{settings.server, *room, guest.token, settings.fingerprint};
}

std::string Runtime::identity_of(const Guest& guest) const {
    return digest_of(guest.secret + settings.fingerprint);
}

Result<Admission::Place> Runtime::admit(const Guest& guest) {
    auto place = admission.admit(guest.origin, steady_time());
    if (!place) log(guest, "is refused: " + place.error().message);
    return place;
}

void Runtime::note_refusal(const Guest& guest, const Error& cause) {
    if (cause.kind == ErrorKind::forbidden) admission.note_failure(guest.origin, steady_time());
    log(guest, "is refused: " + cause.message);
}

void Runtime::log(const Guest& guest, std::string_view what) const {
    settings.log(printable(fmt::format(
        "{} from {} {}", guest.name.empty() ? "somebody" : guest.name, guest.origin, what)));
}

}  // namespace hanji::guest

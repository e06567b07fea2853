#include "client/net/credentials.hpp"

#include "common/secure/secrets.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/text/encoding.hpp"

namespace hanji {
namespace {

constexpr std::size_t max_secret_file_bytes = 4096;
constexpr const char* invite_variable = "HANJI_INVITE";

}  // namespace

Result<Address> find_address(std::string_view text) {
    const std::string from_environment = environment_variable(invite_variable);
    if (text.empty()) {
        if (from_environment.empty())
            return fail("give an address or an invite, or set {}", invite_variable);
        return at_place(invite_variable, Address::parse(from_environment));
    }
    if (text.starts_with('@')) {
        HANJI_ASSIGN(const std::string bytes, read_file(text.substr(1), max_secret_file_bytes));
        return at_place(display_name(text.substr(1)), Address::parse(TextDecoder().decode(bytes)));
    }
    HANJI_ASSIGN(Address address, Address::parse(text));
    auto invite = Address::parse(from_environment);
    if (address.is_invite() || !invite || invite->server.text() != address.server.text())
        return address;
    invite->room = address.room;
    return invite;
}

Result<std::string> read_or_make_secret(const std::filesystem::path& file,
                                        const std::function<Result<std::string>()>& make) {
    if (std::error_code error; !std::filesystem::exists(file, error)) {
        const std::filesystem::path temporary = fmt::format("{}.{:x}", file.native(), random_id());
        HANJI_TRY(make_folders(file.parent_path()));
        HANJI_ASSIGN(const std::string made, make());
        HANJI_TRY(write_file(temporary, made, {.secret = true}));
        // If another process has just made a secret, use that one.
        if (!move_to_new_name(temporary, file)) std::filesystem::remove(temporary, error);
    }
    HANJI_ASSIGN(std::string secret, read_file(file, max_secret_file_bytes));
    if (secret.empty()) return fail("{}: empty; remove it to get a new one", display_name(file));
    return secret;
}

Result<std::string> identity_for(const std::string& fingerprint) {
    HANJI_ASSIGN(const std::string secret,
                 read_or_make_secret(data_folder() / "identity", new_secret));
    return digest_of(secret + fingerprint);
}

}  // namespace hanji

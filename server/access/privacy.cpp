#include "server/access/privacy.hpp"

#include "common/system/files.hpp"
#include "server/access/keyring.hpp"

namespace hanji::server {

Result<Privacy> Privacy::in_memory() {
    HANJI_ASSIGN(const std::string pem, Certificate::generate_pem());
    HANJI_ASSIGN(Certificate certificate, Certificate::load(pem, pem));
    HANJI_ASSIGN(auto keyring, Keyring::open({}));
    return Privacy{std::move(certificate), std::move(keyring)};
}

Result<Privacy> Privacy::in_folder(const std::filesystem::path& folder,
                                   const std::filesystem::path& certificate,
                                   const std::filesystem::path& key) {
    const std::filesystem::path path =
        certificate.empty() ? folder / "certificate.pem" : certificate;
    if (std::error_code error; certificate.empty() && !std::filesystem::exists(path, error)) {
        HANJI_ASSIGN(const std::string made, Certificate::generate_pem());
        HANJI_TRY(write_file(path, made, {.secret = true}));
    }
    HANJI_ASSIGN(const std::string pem, read_file(path, Certificate::max_pem_bytes));
    HANJI_ASSIGN(const std::string key_pem,
                 key.empty() ? pem : read_file(key, Certificate::max_pem_bytes));
    HANJI_ASSIGN(Certificate loaded, at_place(display_name(path), Certificate::load(pem, key_pem)));
    HANJI_ASSIGN(const auto keyring, Keyring::open(folder / "keyring"));

    Privacy privacy{std::move(loaded), keyring};
    // Clients check a certificate's fingerprint and not its dates, so the old one serves them
    // still.
    if (auto named = Certificate::load(keyring->certificate(), key_pem);
        named && named->fingerprint() != privacy.certificate.fingerprint()) {
        privacy.certificate = *std::move(named);
        privacy.warning =
            "the certificate was renewed with the same key; the earlier one stays in use, so that "
            "the invites hold";
    }
    HANJI_ASSIGN(const std::size_t void_invites, keyring->use_certificate(privacy.certificate));
    if (void_invites > 0) {
        privacy.warning = fmt::format(
            "invites that name another certificate, and are void: {}; bring that one back, or "
            "make new ones, starting with --new-invite",
            void_invites);
    }
    return privacy;
}

}  // namespace hanji::server

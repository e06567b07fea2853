#include "server/access/privacy.hpp"

#include "common/system/files.hpp"
#include "server/access/keyring_file.hpp"

namespace hanji::server {

Result<Privacy> Privacy::in_memory() {
    HANJI_ASSIGN(const std::string pem, Certificate::generate_pem());
    HANJI_ASSIGN(Certificate certificate, Certificate::load(pem, pem));
    return Privacy{std::move(certificate), std::make_shared<Keyring>()};
}

Result<Privacy> Privacy::in_folder(const std::filesystem::path& folder, Files files) {
    if (files.certificate.empty()) {
        files.certificate = folder / "certificate.pem";
        if (std::error_code error; !std::filesystem::exists(files.certificate, error)) {
            HANJI_ASSIGN(const std::string made, Certificate::generate_pem());
            HANJI_TRY(write_file(files.certificate, made, {.secret = true}));
        }
    }
    HANJI_ASSIGN(const auto keyring, open_keyring_file(folder / "keyring"));
    return from_files(keyring, files);
}

Result<Privacy> Privacy::from_files(const std::shared_ptr<Keyring>& keyring, const Files& files) {
    HANJI_ASSIGN(const std::string pem, read_file(files.certificate, Certificate::max_pem_bytes));
    HANJI_ASSIGN(const std::string key_pem,
                 files.key.empty() ? pem : read_file(files.key, Certificate::max_pem_bytes));
    return from_pem(keyring, display_name(files.certificate), pem, key_pem);
}

Result<Privacy> Privacy::from_pem(const std::shared_ptr<Keyring>& keyring, const std::string& place,
                                  const std::string& pem, const std::string& key_pem) {
    HANJI_ASSIGN(Certificate loaded, at_place(place, Certificate::load(pem, key_pem)));
    HANJI_ASSIGN(const std::string named_pem, keyring->certificate());
    Privacy privacy{std::move(loaded), keyring};
    // Clients check a certificate's fingerprint and not its dates, so the old one serves them
    // still.
    if (auto named = Certificate::load(named_pem, key_pem);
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

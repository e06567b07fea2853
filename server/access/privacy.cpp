#include "server/access/privacy.hpp"

#include "common/system/files.hpp"
#include "server/access/keyring.hpp"

namespace hanji::server {
namespace {

constexpr std::size_t max_pem_bytes = std::size_t{1} << 20;

Result<Privacy> with_keyring(Certificate certificate, const std::filesystem::path& file) {
    HANJI_ASSIGN(auto keyring, Keyring::open(file));
    return Privacy{std::move(certificate), std::move(keyring)};
}

}  // namespace

Result<Privacy> Privacy::in_memory() {
    HANJI_ASSIGN(const std::string pem, Certificate::generate_pem());
    HANJI_ASSIGN(Certificate certificate, Certificate::load(pem, pem));
    return with_keyring(std::move(certificate), {});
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
    HANJI_ASSIGN(const std::string pem, read_file(path, max_pem_bytes));
    HANJI_ASSIGN(const std::string key_pem, key.empty() ? pem : read_file(key, max_pem_bytes));
    HANJI_ASSIGN(Certificate loaded, at_place(display_name(path), Certificate::load(pem, key_pem)));
    return with_keyring(std::move(loaded), folder / "keyring");
}

}  // namespace hanji::server

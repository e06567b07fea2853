#include "server/access/keyring_file.hpp"

#include "common/secure/secrets.hpp"
#include "common/system/files.hpp"
#include "common/wire/packets.hpp"
#include "proto/store.pb.h"

namespace hanji::server {
namespace {

class KeyringFile : public Keyring {
public:
    explicit KeyringFile(std::filesystem::path file) : file_(std::move(file)) {}

    Result<> read() {
        constexpr std::size_t max_file_bytes = std::size_t{64} << 20;
        if (std::error_code error; !std::filesystem::exists(file_, error)) return {};
        HANJI_ASSIGN(const std::string bytes, read_file(file_, max_file_bytes));
        const std::string_view message =
            std::string_view(bytes).substr(std::min(digest_of({}).size() + 1, bytes.size()));
        if (!bytes.starts_with(digest_of(message)) || !parse_message(message, stored())) {
            return fail(ErrorKind::damaged,
                        "{}: damaged; restore it, or remove it and invite everyone again",
                        display_name(file_));
        }
        return {};
    }

private:
    Result<> save(const Stored& changed, const std::string& /*room*/) override {
        return letting_readers_in([&] {
            const std::string message = changed.SerializeAsString();
            return write_file(file_, digest_of(message) + '\n' + message, {.secret = true});
        });
    }

    std::filesystem::path file_;
};

}  // namespace

Result<std::shared_ptr<Keyring>> open_keyring_file(const std::filesystem::path& file) {
    auto keyring = std::make_shared<KeyringFile>(file);
    HANJI_TRY(keyring->read());
    return keyring;
}

}  // namespace hanji::server

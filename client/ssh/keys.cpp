#include "client/ssh/keys.hpp"

#include <libssh/server.h>

#include "client/net/credentials.hpp"
#include "common/base/owned.hpp"
#include "common/secure/secrets.hpp"
#include "common/system/files.hpp"
#include "common/text/names.hpp"

namespace hanji::ssh {
namespace {

namespace fs = std::filesystem;
using Key = Owned<ssh_key_struct, ssh_key_free>;
using Text = Owned<char, ssh_string_free_char>;

Result<std::string> new_host_key() {
    ssh_key made = nullptr;
    char* text = nullptr;
#if LIBSSH_VERSION_INT >= SSH_VERSION_INT(0, 12, 0)
    const bool is_made = ssh_pki_generate_key(SSH_KEYTYPE_ED25519, nullptr, &made) == SSH_OK;
#else
    const bool is_made = ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &made) == SSH_OK;
#endif
    const Key key(made);
    if (!is_made || ssh_pki_export_privkey_base64(made, nullptr, nullptr, nullptr, &text) != SSH_OK)
        return fail("cannot make a host key");
    return Text(text).get();
}

Result<Key> host_key_in(const fs::path& file) {
    HANJI_ASSIGN(const std::string text, read_or_make_secret(file, new_host_key));
    ssh_key key = nullptr;
    // An empty passphrase keeps libssh from asking the terminal for one.
    if (ssh_pki_import_privkey_base64(text.c_str(), "", nullptr, nullptr, &key) != SSH_OK)
        return fail("{}: no private key without a passphrase; remove it to get a new one",
                    display_name(file));
    return Key(key);
}

}  // namespace

Result<std::unique_ptr<Keys>> Keys::open(const fs::path& folder) {
    auto keys = std::make_unique<Keys>();
    keys->names_ = folder / "names";
    HANJI_TRY(make_folders(keys->names_));
    std::error_code error;
    keys->name_count_ = std::distance(fs::directory_iterator(keys->names_, error), {});
    HANJI_ASSIGN(keys->own_secret_, read_or_make_secret(folder / "secret", new_secret));
    HANJI_ASSIGN(Key key, host_key_in(folder / "host_key"));
    keys->host_fingerprint_ = fingerprint_of(key.get());

    keys->bind_.reset(ssh_bind_new(), ssh_bind_free);
    ssh_bind bind = keys->bind_.get();
    const bool reads_system_settings = false;
    // The bind owns the key from here on.
    if (ssh_bind_options_set(bind, SSH_BIND_OPTIONS_PROCESS_CONFIG, &reads_system_settings) !=
            SSH_OK ||
        ssh_bind_options_set(bind, SSH_BIND_OPTIONS_IMPORT_KEY, key.release()) != SSH_OK)
        return fail("{}: {}", display_name(folder / "host_key"), ssh_get_error(bind));
    return keys;
}

std::string Keys::fingerprint_of(ssh_key key) {
    unsigned char* hash = nullptr;
    std::size_t length = 0;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &length) != SSH_OK) return {};
    const Text text(ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, length));
    ssh_clean_pubkey_hash(&hash);
    return text ? text.get() : "";
}

Result<> Keys::serve(ssh_session session, int socket) {
    const std::scoped_lock lock(mutex_);
    if (ssh_bind_accept_fd(bind_.get(), session, socket) != SSH_OK)
        return fail("{}", ssh_get_error(bind_.get()));
    return {};
}

std::string Keys::secret_of(std::string_view fingerprint) const {
    return digest_of(fmt::format("{}{}", fingerprint, own_secret_));
}

fs::path Keys::name_file(const std::string& secret) const {
    return names_ / digest_of(secret);
}

std::string Keys::name_of(const std::string& secret) const {
    return read_file(name_file(secret), max_person_name_bytes).value_or("");
}

Result<> Keys::keep_name(const std::string& secret, const std::string& name) {
    const std::string before = name_of(secret);
    if (before == name) return {};
    if (const std::scoped_lock lock(mutex_); before.empty() && name_count_++ >= max_names)
        return fail("{}: it has {} names, and takes no more", display_name(names_), max_names);
    // Skip fsync, which would hold up a thread of the gateway. A lost name is asked for again.
    return write_file(name_file(secret), name, {.sync = false, .secret = true});
}

}  // namespace hanji::ssh

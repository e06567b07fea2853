#pragma once

#include <filesystem>
#include <memory>

#include "common/secure/certificate.hpp"
#include "server/store/access_store.hpp"

namespace hanji::server {

class Keyring;

/// What makes a listener private: TLS, and invites.
struct Privacy {
    Certificate certificate;
    std::shared_ptr<AccessStore> access;
    /// What the operator should know about the certificate, if anything.
    std::string warning;

    /// With a certificate and invites that end with the process.
    static Result<Privacy> in_memory();
    /// A certificate that the operator has given. Its key may be in the same file.
    struct Files {
        std::filesystem::path certificate;
        std::filesystem::path key;
    };
    /// With the files certificate.pem and keyring of a data folder, which are made if they are
    /// missing. A certificate that is given takes the place of the first.
    static Result<Privacy> in_folder(const std::filesystem::path& folder, Files files);
    /// If the certificate renews the one that invites name, with the same key, that one is used
    /// still.
    static Result<Privacy> from_files(const std::shared_ptr<Keyring>& keyring, const Files& files);
    static Result<Privacy> from_pem(const std::shared_ptr<Keyring>& keyring,
                                    const std::string& place, const std::string& pem,
                                    const std::string& key_pem);
};

}  // namespace hanji::server

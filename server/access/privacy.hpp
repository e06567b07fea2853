#pragma once

#include <filesystem>
#include <memory>

#include "common/secure/certificate.hpp"
#include "server/store/access_store.hpp"

namespace hanji::server {

/// What makes a listener private: TLS, and invites.
struct Privacy {
    Certificate certificate;
    std::shared_ptr<AccessStore> access;
    /// What the operator should know about the certificate, if anything.
    std::string warning;

    /// With a certificate and invites that end with the process.
    static Result<Privacy> in_memory();
    /// With the files certificate.pem and keyring of a data folder, which are made if they are
    /// missing. A certificate that is given takes the place of the first; its key may be in the
    /// same file. If it renews the one that invites name, with the same key, that one is used
    /// still.
    static Result<Privacy> in_folder(const std::filesystem::path& folder,
                                     const std::filesystem::path& certificate,
                                     const std::filesystem::path& key);
};

}  // namespace hanji::server

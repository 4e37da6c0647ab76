#pragma once

#include "common/identity/fingerprint.hpp"

#include <openssl/types.h>

#include <filesystem>
#include <memory>
#include <string>

namespace stampede {

/// An Ed25519 key: a player's account, or a server's proof of who it is. Copies share the key.
class Identity {
public:
    [[nodiscard]] static Identity generate();
    /// Throws std::runtime_error, naming the file, if it cannot be read or holds no such key.
    [[nodiscard]] static Identity load(const std::filesystem::path& file);
    /// Makes the file only if there is none. One that cannot be read is never replaced.
    [[nodiscard]] static Identity loadOrCreate(const std::filesystem::path& file);

    /// As PEM, readable by its owner alone.
    void save(const std::filesystem::path& file) const;

    [[nodiscard]] const Fingerprint& fingerprint() const { return m_fingerprint; }

    /// Makes a TLS context present this key, in a self-signed certificate.
    void presentIn(SSL_CTX* context) const;

private:
    explicit Identity(std::shared_ptr<EVP_PKEY> key);

    std::shared_ptr<EVP_PKEY> m_key;
    Fingerprint m_fingerprint{};
};

/// Throws std::runtime_error unless it is an Ed25519 key.
[[nodiscard]] Fingerprint fingerprintOf(const EVP_PKEY* key);

} // namespace stampede

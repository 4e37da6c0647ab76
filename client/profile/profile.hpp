#pragma once

#include "common/identity/identity.hpp"
#include "common/identity/invite.hpp"

namespace stampede::client {

/// One player's folder, and the keys in it: the player's own, and those of the servers it has met.
/// Failures throw std::runtime_error with the path and the cause.
class Profile {
public:
    /// Creates the folder and the player's key if they are missing.
    explicit Profile(std::filesystem::path folder);

    [[nodiscard]] static std::filesystem::path defaultFolder();

    [[nodiscard]] const std::filesystem::path& folder() const { return m_folder; }
    [[nodiscard]] const Identity& identity() const { return m_identity; }

    /// Replaces no file but an earlier export of the same key.
    void exportKey(const std::filesystem::path& file) const;
    /// The key that it replaces is kept in the folder, under another name.
    void importKey(const std::filesystem::path& file);

    [[nodiscard]] std::optional<Fingerprint> pinnedKey(const ServerAddress& server) const;
    void pin(const ServerAddress& server, const Fingerprint& key);
    [[nodiscard]] std::filesystem::path pinsFile() const;

private:
    std::filesystem::path m_folder;
    Identity m_identity;
};

} // namespace stampede::client

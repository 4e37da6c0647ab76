#pragma once

// The two datagrams of LAN discovery. docs/playing.md gives their bytes.

#include "common/bytes/bytes.hpp"
#include "common/identity/invite.hpp"

namespace stampede::lan {

inline constexpr std::uint16_t discoveryPort = 7462;
/// A request is padded to this size and no reply is larger, so a forged sender amplifies nothing.
inline constexpr std::size_t requestBytes = 160;

/// What a host tells those who search.
struct Announcement {
    /// The name of the player who hosts.
    std::string host;
    std::uint16_t port = 0;
    Fingerprint key{};
    /// The host's room, or empty for quick play.
    std::string room;
    std::uint16_t players = 0;

    friend bool operator==(const Announcement&, const Announcement&) = default;
};

[[nodiscard]] Bytes makeRequest();
[[nodiscard]] bool isRequest(ByteView datagram);

[[nodiscard]] Bytes encode(const Announcement& announcement);
/// Empty unless the datagram is well formed, with a name and a room code that are fit to show.
[[nodiscard]] std::optional<Announcement> decode(ByteView datagram);

} // namespace stampede::lan

#pragma once

// A datagram is a clear header, an AES-128-GCM ciphertext and a tag. The header is the nonce. It ends in a counter, and
// a client's starts with its PlayerId.

#include "common/wire/datagrams.hpp"
#include "common/wire/frame.hpp"

namespace stampede::wire {

using DatagramKey = std::array<std::uint8_t, 16>;

/// From the TLS exporter of the connection that began the visit.
struct DatagramKeys {
    DatagramKey fromClient{};
    DatagramKey fromServer{};
};

/// The visit that a client's datagram claims to be from, before it is opened. One too short to say will not open.
[[nodiscard]] inline PlayerId claimedSender(ByteView datagram) {
    return PlayerId{datagram.size() >= sizeof(PlayerId) ? readU32(datagram) : 0};
}

/// One end's sealing and opening of datagrams.
class Seal {
public:
    struct Opened {
        ByteView payload;
        /// No datagram that was sealed later has been opened.
        bool newest = false;
    };

    // A copy would use a nonce twice.
    Seal(Seal&&) = default;
    Seal& operator=(Seal&&) = default;

    [[nodiscard]] static Seal forClient(const DatagramKeys& keys, PlayerId player);
    [[nodiscard]] static Seal forServer(const DatagramKeys& keys);

    /// Gives the part of `buffer` that it used, which is nothing once the counter has run out.
    [[nodiscard]] ByteView seal(ByteView payload, DatagramBuffer& buffer);
    /// Empty if the datagram is forged, damaged, repeated or very old; it then leaves no trace.
    [[nodiscard]] std::optional<Opened> open(ByteView datagram, DatagramBuffer& buffer);

    /// The share of the other end's last 64 datagrams that has not been opened.
    [[nodiscard]] float loss() const;

private:
    Seal(const DatagramKey& sealing, const DatagramKey& opening, std::optional<PlayerId> sender)
        : m_sealing(sealing), m_opening(opening), m_sender(sender) {}

    DatagramKey m_sealing;
    DatagramKey m_opening;
    std::optional<PlayerId> m_sender;
    std::uint32_t m_lastSealed = 0;
    std::uint32_t m_newestOpened = 0;
    /// Bit n is set if datagram m_newestOpened - n has been opened. Counters start at 1.
    std::uint64_t m_window = ~std::uint64_t{0};
};

} // namespace stampede::wire

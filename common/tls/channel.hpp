#pragma once

#include "common/identity/fingerprint.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/seal.hpp"

#include <functional>

namespace stampede::tls {

/// A TLS 1.3 connection whose handshake is done, carrying frames. It is used on the thread that runs its sockets.
class Channel {
public:
    /// A peer that lets more than this pile up unread is dropped.
    static constexpr std::size_t maxQueuedBytes = std::size_t{1} << 20U;

    struct Handlers {
        /// A frame without its length.
        std::function<void(ByteView body)> onFrame;
        /// The peer closed the connection, broke a limit or became unreachable. Never called from inside a call to
        /// the channel.
        std::function<void()> onLost;
    };

    virtual ~Channel() = default;

    virtual void start(std::size_t maxFrameBytes, Handlers handlers) = 0;
    virtual void send(const wire::Frame& frame) = 0;
    /// Takes the place of any frame sent this way that is still waiting.
    virtual void sendNewest(wire::Frame frame) = 0;
    /// Delivers what was sent, if that is quick, and closes. No handler is called after it.
    virtual void close() = 0;

    /// What has been sent and the system has not taken yet, and all that it has taken.
    [[nodiscard]] virtual std::size_t queuedBytes() const = 0;
    [[nodiscard]] virtual std::uint64_t writtenBytes() const = 0;

    /// The peer has proved that it holds this key.
    [[nodiscard]] virtual const Fingerprint& peerKey() const = 0;
    [[nodiscard]] virtual const wire::DatagramKeys& datagramKeys() const = 0;
};

} // namespace stampede::tls

#pragma once

#include "client/session/outlet.hpp"
#include "common/identity/identity.hpp"
#include "common/identity/invite.hpp"

#include <functional>

namespace stampede::tls {
class Channel;
}

namespace stampede::client {

/// Sends datagrams to one server. Dropping it closes the socket, and no handler runs after that.
class UdpSocket {
public:
    virtual ~UdpSocket() = default;
    virtual void send(ByteView datagram) = 0;
};

/// For a server that has taken the connection and then gone quiet.
[[nodiscard]] std::string notAnswering(const ServerAddress& server);

/// Runs the sockets of any number of clients on the thread that calls it. It must outlive them.
class Network {
public:
    struct Connected {
        std::shared_ptr<tls::Channel> channel;
        /// Which of the host's IP addresses answered.
        std::string ip;
    };
    /// A connection, or one sentence that says why there is none.
    using Dialled = std::variant<Connected, std::string>;

    Network();
    /// Gives connections that are closing a moment to say goodbye.
    ~Network();

    /// Does what is ready, and never waits. A flood could keep something ready for ever, so it works for at most that
    /// long.
    void poll(std::chrono::milliseconds longest = std::chrono::milliseconds{5});
    /// Does what becomes ready until then.
    void runUntil(Time deadline);

    /// Looks the host up, connects and shakes hands. Dropping what it returns gives up, and `done` is not called.
    [[nodiscard]] std::shared_ptr<void> dial(const ServerAddress& server, const Identity& identity,
                                             std::function<void(Dialled)> done);
    /// Null if there is no socket to be had.
    [[nodiscard]] std::unique_ptr<UdpSocket> openUdp(const std::string& ip, std::uint16_t port,
                                                     std::function<void(ByteView)> onDatagram);
    /// Runs the task then, unless the network is gone first.
    void after(std::chrono::milliseconds delay, std::function<void()> task);

private:
    struct Context;
    std::unique_ptr<Context> m_context;
};

} // namespace stampede::client

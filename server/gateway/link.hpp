#pragma once

#include "common/wire/seal.hpp"
#include "server/gateway/wires.hpp"

namespace stampede::gateway {

/// The server's end of one visit's datagrams: their seal, and whether they go by UDP or through TLS.
class Link {
public:
    Link(Wires& wires, const wire::DatagramKeys& keys, ConnectionId connection);

    void connect(ConnectionId connection) { m_connection = connection; }
    void disconnect(wire::ServerTime now);
    [[nodiscard]] std::optional<ConnectionId> connection() const { return m_connection; }
    /// How long the connection has been down, if it is.
    [[nodiscard]] std::optional<wire::ServerTime> downFor(wire::ServerTime now) const;

    /// Opens a datagram that came from that address, or through TLS. Answers a Ping, and challenges a new address.
    /// Empty, with nothing sent or changed, if it does not authenticate.
    [[nodiscard]] std::optional<wire::ClientDatagram> receive(ByteView sealed, const Address* from,
                                                              wire::ServerTime now, wire::HoldBuffer& holds);
    void send(const wire::ServerDatagram& datagram, wire::ServerTime now);

private:
    [[nodiscard]] bool keysExpired(wire::ServerTime now) const;
    void checkAddress(const Address& from, const wire::ClientDatagram& datagram, bool newest, wire::ServerTime now);
    /// With no address, it goes through TLS.
    void sendTo(const wire::ServerDatagram& datagram, const Address* to);

    Wires& m_wires;
    wire::Seal m_seal;
    std::optional<ConnectionId> m_connection;
    wire::ServerTime m_downSince{};
    bool m_wantsUdp = false;
    /// The address that has shown that it hears us.
    std::optional<Address> m_address;

    /// The address that has yet to.
    std::optional<Address> m_challenged;
    std::uint32_t m_token = 0;
    wire::ServerTime m_nextChallenge{};
};

} // namespace stampede::gateway

#include "client/session/link.hpp"

#include <utility>

namespace stampede::client {
namespace {

using namespace std::chrono_literals;

constexpr auto quickPingInterval = 200ms;
/// Often enough to follow a drifting clock and to keep a NAT's mapping.
constexpr auto pingInterval = 2s;
/// While UDP works, the tunnel is only checked for life. A loss that only the server has noticed must come to light
/// before the datagram keys expire.
constexpr auto idleTunnelPingInterval = 10s;
static_assert(idleTunnelPingInterval < wire::maxSilence);
constexpr auto tunnelTimeout = 8s;

/// In a race, snapshots prove UDP twenty times a second. Otherwise only pings do.
constexpr auto doubtInRace = 300ms;
constexpr auto doubtOtherwise = pingInterval + 600ms;
constexpr auto doubtBeforeFallback = 700ms;

bool due(const std::optional<Time>& last, Time now, std::chrono::milliseconds interval) {
    return !last || now - *last >= interval;
}

} // namespace

Link::Link(Outlet& outlet, const wire::DatagramKeys& keys, wire::PlayerId player)
    : m_outlet(outlet), m_seal(wire::Seal::forClient(keys, player)) {}

void Link::setTunnelOpen(bool open) {
    m_tunnelOpen = open;
    m_tunnelUnansweredSince.reset();
}

std::optional<wire::ServerDatagram> Link::receive(ByteView sealed, Transport via, Time now) {
    if (via == Transport::Tls) {
        m_tunnelUnansweredSince.reset();
    }
    const auto opened = m_seal.open(sealed, m_opened);
    auto datagram = opened ? wire::decodeServerDatagram(opened->payload, m_spans) : std::nullopt;
    if (!datagram) {
        return std::nullopt;
    }
    if (const auto* pong = std::get_if<wire::Pong>(&*datagram)) {
        onPong(*pong, via, now);
    } else if (const auto* challenge = std::get_if<wire::Challenge>(&*datagram)) {
        m_token = challenge->token;
        ping(Transport::Udp, now);
    }
    return datagram;
}

void Link::onPong(const wire::Pong& pong, Transport via, Time now) {
    SentPing& sent = m_pings[pong.number % m_pings.size()];
    if (sent.number != pong.number || !sent.at) {
        return;
    }
    m_clock.addSample(*sent.at, now, pong.time);
    sent.at.reset();
    m_hurriedPings = std::max(m_hurriedPings - 1, 0);
    if (via == Transport::Udp) {
        m_udpProven = now;
        m_inDoubt = false;
        if (!std::exchange(m_onUdp, true)) {
            // Any datagram tells the server which way to send snapshots, and a spectator sends nothing else.
            ping(Transport::Udp, now);
        }
    }
}

void Link::noteProgress(Time now) {
    // While inputs take both paths, progress says nothing about which of them works.
    if (!m_inDoubt) {
        m_udpProven = now;
    }
}

void Link::update(Time now, bool raceIsOn) {
    m_clock.update(now, raceIsOn);
    const auto roundTrip = m_clock.known() ? m_clock.roundTrip() : 0ms;
    if (!std::exchange(m_raceWasOn, raceIsOn) && raceIsOn) {
        noteProgress(now + roundTrip);
    }
    const auto overdue = now - m_udpProven - (raceIsOn ? doubtInRace : doubtOtherwise);
    m_inDoubt = m_inDoubt || overdue > 0ms;
    if (m_onUdp && overdue > doubtBeforeFallback + roundTrip) {
        m_onUdp = false;
        m_tunnelPinged.reset();
    }

    const bool hurried = m_hurriedPings > 0;
    if (due(m_udpPinged, now, m_inDoubt || hurried ? quickPingInterval : pingInterval)) {
        ping(Transport::Udp, now);
    }
    const std::chrono::milliseconds fallbackInterval = hurried ? quickPingInterval : pingInterval;
    if (m_tunnelOpen && due(m_tunnelPinged, now, m_onUdp ? idleTunnelPingInterval : fallbackInterval)) {
        ping(Transport::Tls, now);
    }
}

void Link::ping(Transport via, Time now) {
    const std::uint16_t number = ++m_pingsSent;
    m_pings[number % m_pings.size()] = {number, now};
    if (via == Transport::Udp) {
        m_udpPinged = now;
    } else {
        m_tunnelPinged = now;
        m_tunnelUnansweredSince = m_tunnelUnansweredSince.value_or(now);
    }
    send({m_onUdp, wire::Ping{number, m_token}}, via);
}

void Link::send(const wire::Inputs& inputs) {
    send({m_onUdp, inputs}, Transport::Udp);
    if (m_inDoubt && m_tunnelOpen) {
        send({m_onUdp, inputs}, Transport::Tls);
    }
}

void Link::send(const wire::ClientDatagram& datagram, Transport via) {
    wire::DatagramBuffer payload;
    wire::DatagramBuffer buffer;
    const ByteView sealed = m_seal.seal(wire::encode(datagram, payload), buffer);
    if (via == Transport::Udp) {
        m_outlet.sendUdp(sealed);
    } else {
        m_outlet.send(wire::Tunnelled{{sealed.begin(), sealed.end()}});
    }
}

LinkStatus Link::status() const {
    LinkStatus status{.transport = m_onUdp ? Transport::Udp : Transport::Tls, .loss = m_seal.loss()};
    if (m_clock.known()) {
        status.ping = std::chrono::round<std::chrono::milliseconds>(m_clock.roundTrip());
    }
    return status;
}

bool Link::tunnelIsDead(Time now) const {
    return m_tunnelUnansweredSince && now - *m_tunnelUnansweredSince > tunnelTimeout;
}

} // namespace stampede::client

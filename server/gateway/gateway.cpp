#include "server/gateway/gateway.hpp"

#include "common/wire/codec.hpp"

#include <fmt/core.h>

namespace stampede::gateway {
namespace {

/// How long a player's room and results are kept after the connection drops.
constexpr std::chrono::seconds longestAbsence{60};

wire::Refusal joinedElsewhere() {
    return {wire::RefusalKind::Other,
            "This profile has joined the server again, so play there or use another profile."};
}

} // namespace

wire::Refusal serverFull(std::size_t maxPlayers) {
    return {wire::RefusalKind::Full,
            fmt::format("The server is full, with {} players, so try again later or pick another.", maxPlayers)};
}

void Gateway::onArrival(Arrival arrival) {
    const auto earlier = m_byKey.find(arrival.entry.key);
    const bool known = earlier != m_byKey.end();
    if (known && arrival.resume == earlier->second) {
        resume(earlier->second, std::move(arrival));
    } else if (arrival.unlessResumed) {
        m_wires.refuse(arrival.connection, *arrival.unlessResumed);
    } else if (!known && m_visits.size() >= m_maxPlayers) {
        m_wires.refuse(arrival.connection, serverFull(m_maxPlayers));
    } else {
        if (known) {
            end(earlier->second, joinedElsewhere());
        }
        makeRoomAt(arrival.origin);
        begin(std::move(arrival));
    }
}

/// Only connections are counted at the door, so one address could fill the server with visits that it has walked away
/// from. At its limit, the one that has been away longest ends.
void Gateway::makeRoomAt(const std::string& origin) {
    std::size_t visits = 0;
    std::optional<wire::ServerTime> longest;
    wire::PlayerId absentee{};
    for (const auto& [player, visit] : m_visits) {
        if (visit.origin == origin) {
            ++visits;
            if (const auto away = visit.link.downFor(now()); away > longest) {
                longest = away;
                absentee = player;
            }
        }
    }
    if (visits >= m_maxPerOrigin && longest) {
        end(absentee, std::nullopt);
    }
}

void Gateway::begin(Arrival arrival) {
    wire::PlayerId player{};
    do {
        player = static_cast<wire::PlayerId>(m_wires.random());
    } while (m_visits.contains(player));

    const std::string name = arrival.entry.shown.name;
    m_visits.emplace(player, Visit{Link(m_wires, arrival.keys, arrival.connection), arrival.entry.key, name,
                                   std::move(arrival.origin)});
    m_byConnection.emplace(arrival.connection, player);
    m_byKey.emplace(arrival.entry.key, player);
    arrival.entry.player = player;
    m_lobby.admit(std::move(arrival.entry), arrival.role, std::move(arrival.address));
    send(player, wire::encode(wire::Welcome{player, false, name}));
}

void Gateway::resume(wire::PlayerId player, Arrival arrival) {
    Visit& visit = m_visits.at(player);
    // The server may not have noticed yet that the old connection is dead.
    hangUp(visit, joinedElsewhere());
    visit.link.connect(arrival.connection);
    visit.origin = std::move(arrival.origin);
    m_byConnection.emplace(arrival.connection, player);
    send(player, wire::encode(wire::Welcome{player, true, visit.name}));
    m_lobby.setConnected(player, true);
}

void Gateway::hangUp(Visit& visit, const std::optional<wire::Refusal>& reason) {
    if (const auto connection = visit.link.connection()) {
        if (reason) {
            m_wires.refuse(*connection, *reason);
        }
        m_byConnection.erase(*connection);
        visit.link.disconnect(now());
    }
}

void Gateway::onMessage(ConnectionId connection, const wire::ClientMessage& message) {
    const auto found = m_byConnection.find(connection);
    if (found == m_byConnection.end()) {
        return;
    }
    const wire::PlayerId player = found->second;
    if (const auto* tunnelled = std::get_if<wire::Tunnelled>(&message)) {
        receive(player, m_visits.at(player), tunnelled->datagram, nullptr);
    } else if (std::holds_alternative<wire::Goodbye>(message)) {
        end(player, std::nullopt);
    } else {
        m_lobby.onMessage(player, message);
    }
}

void Gateway::onDisconnected(ConnectionId connection) {
    if (const auto found = m_byConnection.find(connection); found != m_byConnection.end()) {
        const wire::PlayerId player = found->second;
        hangUp(m_visits.at(player), std::nullopt);
        m_lobby.setConnected(player, false);
    }
}

bool Gateway::onDatagram(const Address& from, ByteView datagram) {
    const auto sender = wire::claimedSender(datagram);
    const auto visit = sender ? m_visits.find(*sender) : m_visits.end();
    return visit != m_visits.end() && receive(visit->first, visit->second, datagram, &from);
}

bool Gateway::receive(wire::PlayerId player, Visit& visit, ByteView sealed, const Address* from) {
    const auto datagram = visit.link.receive(sealed, from, now(), m_holds);
    if (const auto* inputs = datagram ? std::get_if<wire::Inputs>(&datagram->body) : nullptr) {
        m_lobby.onInputs(player, *inputs);
    }
    return datagram.has_value();
}

void Gateway::tick() {
    m_lobby.tick();
    if (now() < m_nextSweep || m_lobby.venue().patient) {
        return;
    }
    m_nextSweep = now() + std::chrono::seconds{1};
    std::vector<wire::PlayerId> gone;
    for (const auto& [player, visit] : m_visits) {
        if (visit.link.downFor(now()) > longestAbsence) {
            gone.push_back(player);
        }
    }
    for (const wire::PlayerId player : gone) {
        end(player, std::nullopt);
    }
}

void Gateway::announce(std::string text) {
    const wire::Frame notice = wire::encode(wire::Notice{wire::NoticeKind::Announcement, std::move(text)});
    for (const auto& [player, visit] : m_visits) {
        send(player, notice);
    }
}

void Gateway::end(wire::PlayerId player, const std::optional<wire::Refusal>& reason) {
    if (const auto visit = m_visits.find(player); visit != m_visits.end()) {
        m_lobby.dismiss(player);
        hangUp(visit->second, reason);
        m_byKey.erase(visit->second.key);
        m_visits.erase(visit);
    }
}

void Gateway::endAll(const wire::Refusal& reason) {
    while (!m_visits.empty()) {
        end(m_visits.begin()->first, reason);
    }
}

void Gateway::send(wire::PlayerId player, wire::Frame message) {
    if (const auto connection = m_visits.at(player).link.connection()) {
        m_wires.send(*connection, std::move(message), Delivery::InOrder);
    }
}

void Gateway::send(wire::PlayerId player, const wire::ServerDatagram& datagram) {
    m_visits.at(player).link.send(datagram, now());
}

} // namespace stampede::gateway

#pragma once

#include "common/wire/frame.hpp"
#include "server/rooms/entry.hpp"

namespace stampede::rooms {

class Race;
class Room;

/// Someone who is on the server, from the welcome until the visit ends.
struct Player {
    /// The race whose snapshots the player gets, and the player's seat in it. Every datagram reads these and the
    /// entry's id, so they share a cache line.
    Race* race = nullptr;
    std::optional<wire::Seat> seat;
    Entry entry;
    wire::Role role = wire::Role::Player;
    /// The IP address, as text.
    std::string address;
    bool connected = true;

    /// The last Join, and how it was answered.
    wire::JoinAnswer lastJoin;
    Room* room = nullptr;
    bool removedFromRoom = false;
    bool spectator = false;
    bool ready = false;
    /// How much of the room's news the player has.
    std::uint32_t infoSeen = 0;
    bool hasStatus = false;

    /// The latest race in this room in which the player had a seat.
    wire::RaceId lastRace{};
    /// The end of the race that the player saw last, to send again after a reconnection.
    wire::Frame lastRaceOver;

    [[nodiscard]] wire::PlayerId id() const { return *entry.player; }
};

} // namespace stampede::rooms

#pragma once

#include "common/identity/fingerprint.hpp"
#include "common/wire/messages.hpp"

namespace stampede::rooms {

/// Who is on a server and what they are doing. It holds keys, addresses and private codes, which are for the host.
struct Overview {
    struct Player {
        wire::PlayerId id{};
        std::string name;
        Fingerprint key{};
        /// The IP address, as text.
        std::string address;
        wire::Role role = wire::Role::Player;
        bool connected = false;
    };

    struct Standing {
        wire::Entrant entrant;
        Score score = 0;
        int place = 0;
        bool running = false;
    };

    struct Race {
        std::string mode;
        /// Negative during the countdown.
        Ticks clock{};
        /// Best first.
        std::vector<Standing> standings;
    };

    struct Room {
        wire::RoomKind kind = wire::RoomKind::QuickPlay;
        std::string code;
        std::string mode;
        std::vector<wire::PlayerId> members;
        std::vector<Race> races;
    };

    std::vector<Player> players;
    std::vector<Room> rooms;
};

} // namespace stampede::rooms

#pragma once

#include "common/identity/invite.hpp"
#include "common/limits/rate_limit.hpp"

#include <algorithm>

namespace stampede::net {

struct GameServerOptions {
    /// An IP address. Empty means every address, IPv4 and IPv6.
    std::string bind;
    /// TCP and UDP. 0 picks one that is free for both.
    std::uint16_t port = defaultPort;
    std::string password;
    std::uint32_t maxPlayers = 2000;
    std::uint32_t maxPerAddress = 256;
    bool rankBots = false;
    int udpBufferBytes = 8 << 20;

    /// For what each player at one address does now and then, such as connecting or trying a room code: all of them
    /// may do it four times at once, and then once every eight seconds.
    [[nodiscard]] Rate perAddressRate() const { return fourEachAndThenEvery(std::chrono::seconds{8}); }
    /// A new name stays in the database for good, so after the first rush each player may take one an hour.
    [[nodiscard]] Rate signUpRate() const { return fourEachAndThenEvery(std::chrono::hours{1}); }

    [[nodiscard]] Rate fourEachAndThenEvery(std::chrono::microseconds interval) const {
        const int players = static_cast<int>(std::clamp<std::uint32_t>(maxPerAddress, 16, 1'000'000));
        return {4 * players, interval / players};
    }
};

} // namespace stampede::net

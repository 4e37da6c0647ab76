#pragma once

#include "common/identity/fingerprint.hpp"
#include "common/wire/messages.hpp"

namespace stampede::rooms {

/// Who takes a seat in a race. The race keeps this, since the player may leave before it is over.
struct Entry {
    /// Empty for a house bot.
    std::optional<wire::PlayerId> player;
    wire::Entrant shown;
    Fingerprint key{};
    /// Whether runs are stored under the key.
    bool ownsName = false;
    /// Why this racer's runs are never ranked.
    std::optional<Ranking> unranked;
    /// A house bot's.
    int skill = 0;
};

} // namespace stampede::rooms

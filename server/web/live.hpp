#pragma once

#include "server/rooms/overview.hpp"

#include <functional>
#include <memory>
#include <mutex>

namespace stampede::web {

/// What anyone may know of the people on a server. It has no place for a room's code, a key or an address.
struct Live {
    struct Race {
        wire::RoomKind kind = wire::RoomKind::QuickPlay;
        rooms::Overview::Race race;
    };

    std::size_t players = 0;
    std::size_t raceCount = 0;
    /// The largest few dozen, largest first.
    std::vector<Race> races;
};

/// Asks the race thread at most once a second, however many people watch. Any thread may call it.
class LiveCache {
public:
    explicit LiveCache(std::function<rooms::Overview()> overview) : m_overview(std::move(overview)) {}

    [[nodiscard]] std::shared_ptr<const Live> get();

private:
    std::function<rooms::Overview()> m_overview;
    std::mutex m_mutex;
    std::shared_ptr<const Live> m_live;
    std::chrono::steady_clock::time_point m_staleAt;
};

} // namespace stampede::web

#include "server/web/live.hpp"

#include <algorithm>

namespace stampede::web {
namespace {

constexpr std::size_t maxRacesShown = 24;

Live publicPartOf(rooms::Overview overview) {
    Live live{.players = overview.players.size()};
    for (rooms::Overview::Room& room : overview.rooms) {
        for (rooms::Overview::Race& race : room.races) {
            live.races.push_back({room.kind, std::move(race)});
        }
    }
    live.raceCount = live.races.size();
    std::ranges::stable_sort(live.races, std::greater(),
                             [](const Live::Race& shown) { return shown.race.standings.size(); });
    live.races.resize(std::min(live.raceCount, maxRacesShown));
    return live;
}

} // namespace

std::shared_ptr<const Live> LiveCache::get() {
    const std::scoped_lock lock(m_mutex);
    if (!m_live || std::chrono::steady_clock::now() >= m_staleAt) {
        m_live = std::make_shared<const Live>(publicPartOf(m_overview()));
        m_staleAt = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    }
    return m_live;
}

} // namespace stampede::web

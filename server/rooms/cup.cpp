#include "server/rooms/cup.hpp"

#include "server/rooms/places.hpp"

namespace stampede::rooms {

void CupTable::add(const std::vector<Entry>& entries, const wire::RaceOver& race) {
    ++m_racesRun;
    for (std::size_t seat = 0; seat < entries.size(); ++seat) {
        const auto points = static_cast<std::uint8_t>(entries.size() + 1 - race.standings[seat].place);
        wire::CupRow& row = rowOf(entries[seat]).shown;
        row.name = entries[seat].shown.name;
        row.look = entries[seat].shown.look;
        row.points = static_cast<std::uint16_t>(row.points + points);
        row.racePoints.resize(m_racesRun);
        row.racePoints.back() = points;
    }
}

CupTable::Row& CupTable::rowOf(const Entry& entry) {
    const bool houseBot = !entry.player;
    const auto found = std::ranges::find_if(m_rows, [&](const Row& row) {
        return row.houseBot == houseBot && (houseBot ? row.shown.name == entry.shown.name : row.key == entry.key);
    });
    return found != m_rows.end() ? *found : m_rows.emplace_back(Row{entry.key, houseBot, {}});
}

wire::Cup CupTable::table() const {
    wire::Cup cup{m_racesRun, {}};
    for (const Row& row : m_rows) {
        cup.rows.push_back(row.shown);
    }
    std::ranges::stable_sort(cup.rows, std::greater{}, &wire::CupRow::points);
    cup.rows.resize(std::min(cup.rows.size(), wire::maxListLength));
    for (wire::CupRow& row : cup.rows) {
        row.place = placeAmong(cup.rows, row.points, &wire::CupRow::points);
        row.racePoints.resize(m_racesRun);
    }
    return cup;
}

} // namespace stampede::rooms

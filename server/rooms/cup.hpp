#pragma once

#include "server/rooms/entry.hpp"

namespace stampede::rooms {

/// A points table over several races. A racer gets one point for starting, and one for each racer not ahead.
class CupTable {
public:
    void add(const std::vector<Entry>& entries, const wire::RaceOver& race);

    [[nodiscard]] std::uint8_t racesRun() const { return m_racesRun; }
    [[nodiscard]] wire::Cup table() const;

private:
    struct Row {
        Fingerprint key{};
        bool houseBot = false;
        wire::CupRow shown;
    };

    [[nodiscard]] Row& rowOf(const Entry& entry);

    std::uint8_t m_racesRun = 0;
    std::vector<Row> m_rows;
};

} // namespace stampede::rooms

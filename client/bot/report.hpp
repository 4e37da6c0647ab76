#pragma once

#include "client/session/session.hpp"

namespace stampede::bot {

struct Totals {
    std::uint64_t snapshots = 0;
    /// The time in which those came: while a racer was running.
    std::chrono::duration<double> running{};
    Ticks forcedTicks{};
    int disconnects = 0;
};

/// Prints events on standard output, as JSON lines or for people, each flushed at once.
class Report {
public:
    explicit Report(bool json) : m_json(json) {}

    void racing(int racers) const;
    void result(const std::string& name, const client::RunReport& run) const;
    void summary(int racers, const Totals& totals) const;

private:
    bool m_json;
};

} // namespace stampede::bot

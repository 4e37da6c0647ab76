#pragma once

#include "common/wire/messages.hpp"

#include <array>
#include <atomic>

namespace stampede::net {

/// What the game port has done, for metrics. Any thread may read it.
struct Counters {
    using Count = std::atomic<std::uint64_t>;

    /// Upper bounds of the buckets of tickLateness, whose last bucket has none.
    static constexpr std::array<std::int64_t, 10> latenessMicroseconds{250,   500,    1'000,  2'000,   4'000,
                                                                       8'000, 16'667, 50'000, 250'000, 1'000'000};

    // At this moment.
    Count players;
    Count rooms;
    Count races;

    // Since the start.
    Count racerTicks;
    Count forcedTicks;
    Count runsEnded;
    Count datagramsIn;
    Count datagramsOut;
    /// Those that came in and did not authenticate.
    Count datagramsRejected;
    /// Payloads, without IP, UDP, TCP or TLS headers.
    Count udpBytesIn;
    Count udpBytesOut;
    Count tlsBytesIn;
    Count tlsBytesOut;
    /// By wire::RefusalKind.
    std::array<Count, static_cast<std::size_t>(wire::RefusalKind::Busy) + 1> refusals;
    /// How long after it was due each tick was finished. A tick counts in one bucket only.
    std::array<Count, latenessMicroseconds.size() + 1> tickLateness;
    Count tickLatenessSumMicroseconds;
};

} // namespace stampede::net

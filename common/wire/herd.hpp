#pragma once

// The part of a snapshot that shows every racer. It is encoded once per race, and each one is decodable alone.

#include "common/sim/pose.hpp"
#include "common/wire/datagrams.hpp"

namespace stampede::wire {

struct Sighting {
    enum class State : std::uint8_t {
        Running,
        /// The run ended a moment ago, here.
        Ended,
        /// The run ended earlier, so there is no tick and no pose.
        Gone,
    };

    State state = State::Running;
    Ticks tick{};
    sim::Pose pose;

    friend bool operator==(const Sighting&, const Sighting&) = default;
};

/// The fields that take turns.
struct Standing {
    Score score = 0;
    std::uint8_t place = 1;
    sim::Detail detail{};

    friend bool operator==(const Standing&, const Standing&) = default;
};

/// Whose standings one snapshot carries. A round carries everyone's, as at one tick, and takes at most a second.
struct Turn {
    int round = 0;
    std::size_t firstSeat = 0;
    std::size_t seats = 0;
};

[[nodiscard]] Turn turnAt(Ticks clock, std::size_t racers);

struct Herd {
    static constexpr Ticks maxClock{(1 << tickBits) - 1};

    RaceTag race = 0;
    Ticks clock{};
    /// Both are by seat. Only the standings whose turn it is are written or read.
    std::vector<Sighting> sightings;
    std::vector<Standing> standings;
};

[[nodiscard]] ByteView encode(const Herd& herd, const sim::PoseLayout& layout, DatagramBuffer& buffer);

/// Fills a herd that has the race's tag and size. False, with part of it overwritten, if the bytes are malformed or of
/// another race.
[[nodiscard]] bool decode(ByteView bytes, const sim::PoseLayout& layout, Herd& herd);

} // namespace stampede::wire

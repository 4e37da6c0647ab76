#include "common/wire/herd.hpp"

#include "common/wire/bits.hpp"

#include <algorithm>
#include <bit>

namespace stampede::wire {
namespace {

constexpr int widthBits = 5;
constexpr int scoreBits = std::bit_width(unsigned{maxScore});
constexpr int placeBits = std::bit_width(maxRacers);
constexpr std::size_t snapshotsPerSecond = std::chrono::seconds{1} / snapshotInterval;

/// Running racers' ticks are close together, so each is written as a small step up from the oldest.
struct TickRange {
    Ticks oldest{};
    int width = 0;
};

TickRange tickRangeOf(const std::vector<Sighting>& sightings) {
    Ticks oldest = maxRunTicks;
    Ticks newest{};
    for (const Sighting& sighting : sightings) {
        if (sighting.state == Sighting::State::Running) {
            oldest = std::min(oldest, sighting.tick);
            newest = std::max(newest, sighting.tick);
        }
    }
    const auto spread = static_cast<unsigned>(std::max(newest - oldest, Ticks{}).count());
    return {oldest, static_cast<int>(std::bit_width(spread))};
}

void write(BitWriter& writer, const Sighting& sighting, TickRange range, const sim::PoseLayout& layout) {
    writer.putFlag(sighting.state != Sighting::State::Running);
    if (sighting.state == Sighting::State::Running) {
        writer.put((sighting.tick - range.oldest).count(), range.width);
    } else {
        writer.putFlag(sighting.state == Sighting::State::Gone);
        if (sighting.state == Sighting::State::Gone) {
            return;
        }
        writer.put(sighting.tick.count(), tickBits);
    }
    for (std::size_t axis = 0; axis < sim::poseAxes; ++axis) {
        writer.put(sighting.pose.axes[axis], layout.axisBits[axis]);
    }
    writer.put(sighting.pose.stance, layout.stanceBits);
}

Sighting readSighting(BitReader& reader, TickRange range, const sim::PoseLayout& layout) {
    Sighting sighting;
    if (!reader.takeFlag()) {
        sighting.tick = range.oldest + Ticks{reader.take<Ticks::rep>(range.width)};
    } else if (reader.takeFlag()) {
        return {.state = Sighting::State::Gone};
    } else {
        sighting = {.state = Sighting::State::Ended, .tick = Ticks{reader.take<Ticks::rep>(tickBits)}};
    }
    for (std::size_t axis = 0; axis < sim::poseAxes; ++axis) {
        sighting.pose.axes[axis] = reader.take<std::uint16_t>(layout.axisBits[axis]);
    }
    sighting.pose.stance = reader.take<std::uint8_t>(layout.stanceBits);
    return sighting;
}

} // namespace

Turn turnAt(Ticks clock, std::size_t racers) {
    const std::size_t perTurn = std::max<std::size_t>(2, (racers + snapshotsPerSecond - 1) / snapshotsPerSecond);
    const std::size_t turns = (racers + perTurn - 1) / perTurn;
    const auto number = static_cast<std::size_t>(clock / snapshotInterval);
    const std::size_t firstSeat = number % turns * perTurn;
    return {static_cast<int>(number / turns), firstSeat, std::min(perTurn, racers - firstSeat)};
}

ByteView encode(const Herd& herd, const sim::PoseLayout& layout, DatagramBuffer& buffer) {
    const TickRange range = tickRangeOf(herd.sightings);
    BitWriter writer(buffer);
    writer.put(herd.race, raceTagBits);
    writer.put(herd.sightings.size(), placeBits);
    writer.put(herd.clock.count(), tickBits);
    writer.put(range.oldest.count(), tickBits);
    writer.put(range.width, widthBits);
    for (const Sighting& sighting : herd.sightings) {
        write(writer, sighting, range, layout);
    }
    const Turn turn = turnAt(herd.clock, herd.standings.size());
    for (const Standing& standing : std::span(herd.standings).subspan(turn.firstSeat, turn.seats)) {
        writer.put(standing.score, scoreBits);
        writer.put(standing.place, placeBits);
        for (const std::uint8_t byte : std::span(standing.detail).first(layout.detailBytes)) {
            writer.put(byte, 8);
        }
    }
    return ByteView(buffer).first(writer.align());
}

bool decode(ByteView bytes, const sim::PoseLayout& layout, Herd& herd) {
    BitReader reader(bytes);
    const auto race = reader.take<RaceTag>(raceTagBits);
    const auto racers = reader.take<std::size_t>(placeBits);
    herd.clock = Ticks{reader.take<Ticks::rep>(tickBits)};
    const TickRange range{Ticks{reader.take<Ticks::rep>(tickBits)}, reader.take<int>(widthBits)};
    if (race != herd.race || racers != herd.sightings.size() || range.width > tickBits) {
        return false;
    }
    for (Sighting& sighting : herd.sightings) {
        sighting = readSighting(reader, range, layout);
        if (sighting.tick > maxRunTicks) {
            return false;
        }
    }
    const Turn turn = turnAt(herd.clock, herd.standings.size());
    for (Standing& standing : std::span(herd.standings).subspan(turn.firstSeat, turn.seats)) {
        standing.score = reader.take<Score>(scoreBits);
        standing.place = reader.take<std::uint8_t>(placeBits);
        for (std::uint8_t& byte : std::span(standing.detail).first(layout.detailBytes)) {
            byte = reader.take<std::uint8_t>(8);
        }
    }
    return reader.ok();
}

} // namespace stampede::wire

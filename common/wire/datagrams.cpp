#include "common/wire/datagrams.hpp"

#include "common/wire/bits.hpp"

#include <algorithm>

namespace stampede::wire {
namespace {

constexpr int kindBits = 2;
constexpr int holdCountBits = 8;
constexpr int spanCountBits = 3;
constexpr int numberBits = 16;
constexpr int tokenBits = 32;
constexpr int timeBits = 52;
constexpr int idBits = 32;
constexpr int seedBits = 53;
constexpr int seatBits = 8;
/// A hold's length takes this many bits, or is 0 there and follows in full.
constexpr int shortHoldBits = 4;

Ticks takeTicks(BitReader& reader) {
    return Ticks{reader.take<Ticks::rep>(tickBits)};
}

void write(BitWriter& writer, const Inputs& inputs) {
    const auto holds = inputs.holds.first(std::min(inputs.holds.size(), Inputs::maxHolds));
    writer.put(inputs.race, raceTagBits);
    writer.put(inputs.first.count(), tickBits);
    writer.put(holds.size(), holdCountBits);
    Ticks begin = inputs.first;
    for (const sim::InputLog::Hold& hold : holds) {
        const int length = (hold.end - begin).count();
        const bool isShort = length < (1 << shortHoldBits);
        writer.put(hold.buttons.bits(), buttonBits);
        writer.put(isShort ? length : 0, shortHoldBits);
        writer.put(length, isShort ? 0 : tickBits);
        begin = hold.end;
    }
}

std::optional<Inputs> readInputs(BitReader& reader, HoldBuffer& buffer) {
    const auto race = reader.take<RaceTag>(raceTagBits);
    const Ticks first = takeTicks(reader);
    const auto holds = std::span(buffer).first(reader.take<std::size_t>(holdCountBits));
    Ticks end = first;
    for (sim::InputLog::Hold& hold : holds) {
        hold.buttons = Buttons::fromBits(reader.take<Buttons::Bits>(buttonBits));
        const Ticks shortLength{reader.take<Ticks::rep>(shortHoldBits)};
        end += shortLength != Ticks{} ? shortLength : takeTicks(reader);
        hold.end = end;
    }
    return end <= maxRunTicks ? std::optional(Inputs{race, first, holds}) : std::nullopt;
}

void write(BitWriter& writer, const Ping& ping) {
    writer.put(ping.number, numberBits);
    writer.put(ping.token, tokenBits);
}

void write(BitWriter& writer, const Snapshot& snapshot) {
    writer.putFlag(snapshot.acknowledgement.has_value());
    if (const auto& acknowledgement = snapshot.acknowledgement) {
        writer.put(acknowledgement->ticks.count(), tickBits);
        writer.put(acknowledgement->forced.size(), spanCountBits);
        for (const TickSpan& span : acknowledgement->forced) {
            writer.put(span.begin.count(), tickBits);
            writer.put(span.end.count(), tickBits);
        }
    }
}

std::optional<Snapshot> readSnapshot(BitReader& reader, SpanBuffer& buffer) {
    Snapshot snapshot;
    if (reader.takeFlag()) {
        const Ticks ticks = takeTicks(reader);
        const auto forced = std::span(buffer).first(reader.take<std::size_t>(spanCountBits));
        for (TickSpan& span : forced) {
            span = {takeTicks(reader), takeTicks(reader)};
        }
        if (ticks > maxRunTicks ||
            std::ranges::any_of(forced, [&](const TickSpan& span) { return span.end > ticks; })) {
            return std::nullopt;
        }
        snapshot.acknowledgement = {ticks, forced};
    }
    snapshot.herd = reader.rest();
    return snapshot;
}

void write(BitWriter& writer, const Pong& pong) {
    writer.put(pong.number, numberBits);
    writer.put(pong.time.count(), timeBits);
}

void write(BitWriter& writer, const Challenge& challenge) {
    writer.put(challenge.token, tokenBits);
}

void write(BitWriter& writer, const Summons& summons) {
    writer.put(summons.ticket, idBits);
    writer.put(static_cast<std::uint32_t>(summons.race), idBits);
    writer.put(static_cast<std::uint64_t>(summons.seed), seedBits);
    writer.put(summons.start.count(), timeBits);
    writer.put(summons.seat, seatBits);
    writer.put(summons.racers, seatBits);
    writer.align();
    for (const char letter : summons.mode) {
        writer.put(static_cast<std::uint8_t>(letter), 8);
    }
}

std::optional<Summons> readSummons(BitReader& reader) {
    Summons summons{reader.take<std::uint32_t>(idBits), reader.take<RaceId>(idBits),
                    reader.take<Seed>(seedBits),        ServerTime{reader.take<ServerTime::rep>(timeBits)},
                    reader.take<Seat>(seatBits),        reader.take<std::uint8_t>(seatBits)};
    summons.mode = {reinterpret_cast<const char*>(reader.rest().data()), reader.rest().size()};
    return summons.seat < summons.racers && summons.racers <= maxRacers ? std::optional(summons) : std::nullopt;
}

template <typename Body>
void writeBody(BitWriter& writer, const Body& body) {
    writer.put(body.index(), kindBits);
    std::visit([&](const auto& alternative) { write(writer, alternative); }, body);
}

} // namespace

ByteView encode(const ClientDatagram& datagram, DatagramBuffer& buffer) {
    BitWriter writer(buffer);
    writer.putFlag(datagram.wantsUdp);
    writeBody(writer, datagram.body);
    return ByteView(buffer).first(writer.align());
}

ByteView encode(const ServerDatagram& datagram, DatagramBuffer& buffer) {
    BitWriter writer(buffer);
    writeBody(writer, datagram);
    const std::size_t size = writer.align();
    const auto* snapshot = std::get_if<Snapshot>(&datagram);
    const ByteView herd = snapshot != nullptr ? snapshot->herd : ByteView{};
    copyTo(std::span(buffer).subspan(size), herd);
    return ByteView(buffer).first(size + herd.size());
}

std::optional<ClientDatagram> decodeClientDatagram(ByteView payload, HoldBuffer& buffer) {
    BitReader reader(payload);
    const bool wantsUdp = reader.takeFlag();
    std::optional<decltype(ClientDatagram::body)> body;
    switch (reader.take<int>(kindBits)) {
    case 0:
        body = readInputs(reader, buffer);
        break;
    case 1:
        body = Ping{reader.take<std::uint16_t>(numberBits), reader.take<std::uint32_t>(tokenBits)};
        break;
    default:
        break;
    }
    return body && reader.ok() ? std::optional(ClientDatagram{wantsUdp, *body}) : std::nullopt;
}

std::optional<ServerDatagram> decodeServerDatagram(ByteView payload, SpanBuffer& buffer) {
    BitReader reader(payload);
    std::optional<ServerDatagram> datagram;
    switch (reader.take<int>(kindBits)) {
    case 0:
        datagram = readSnapshot(reader, buffer);
        break;
    case 1:
        datagram = Pong{reader.take<std::uint16_t>(numberBits), ServerTime{reader.take<ServerTime::rep>(timeBits)}};
        break;
    case 2:
        datagram = Challenge{reader.take<std::uint32_t>(tokenBits)};
        break;
    default:
        datagram = readSummons(reader);
        break;
    }
    return reader.ok() ? datagram : std::nullopt;
}

} // namespace stampede::wire

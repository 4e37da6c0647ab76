#pragma once

// The fields of each control message, in order. One function both writes and reads a message.

#include "common/wire/field_types.hpp"

namespace stampede {

template <typename Archive>
void serialize(Archive& archive, Look& m) {
    archive(m.animal, m.colour);
}

template <typename Archive>
void serialize(Archive& archive, BoardQuery& m) {
    archive(m.mode);
    bounded(archive, m.period, Period::Daily);
    maybe(archive, m.day, timePoint<Archive, Day>);
    archive(m.limit, m.cursor, m.around);
}

template <typename Archive>
void serialize(Archive& archive, BoardEntry& m) {
    archive(m.rank);
    shown(archive, m.name);
    bounded(archive, m.score, maxScore);
    archive(m.runId);
    timePoint(archive, m.startedAt);
}

template <typename Archive>
void serialize(Archive& archive, BoardPage& m) {
    list(archive, m.entries, maxBoardPage);
    shown(archive, m.previous, wire::maxSentenceBytes);
    shown(archive, m.next, wire::maxSentenceBytes);
    archive(m.size);
    maybe(archive, m.firstDay, timePoint<Archive, Day>);
}

template <typename Archive>
void serialize(Archive& archive, RankChange& m) {
    bounded(archive, m.period, Period::Daily);
    archive(m.rank, m.previousRank);
    bounded(archive, m.previousBest, maxScore);
    archive(m.personalBest);
}

template <typename Archive>
void serialize(Archive& archive, RunSummary& m) {
    archive(m.id);
    shown(archive, m.name);
    shown(archive, m.mode);
    seed(archive, m.seed);
    runTicks(archive, m.ticks);
    bounded(archive, m.score, maxScore);
    timePoint(archive, m.startedAt);
    bounded(archive, m.ranking, Ranking::Bot);
}

template <typename Archive>
void serialize(Archive& archive, PersonalBest& m) {
    shown(archive, m.mode);
    archive(m.entry);
}

template <typename Archive>
void serialize(Archive& archive, PlayerCard& m) {
    shown(archive, m.name);
    list(archive, m.bests, wire::maxListLength);
    list(archive, m.recentRuns, wire::maxListLength);
}

} // namespace stampede

namespace stampede::wire {

template <typename Archive>
void serialize(Archive& archive, TickSpan& m) {
    runTicks(archive, m.begin);
    runTicks(archive, m.end);
}

template <typename Archive>
void serialize(Archive& archive, Hello& m) {
    archive(m.protocol);
    if (m.protocol == protocolVersion) {
        archive(m.rules, m.name, m.look);
        bounded(archive, m.role, Role::GuestBot);
        archive(m.password);
        maybe(archive, m.resume);
    }
}

template <typename Archive, typename Message>
    requires std::is_empty_v<Message>
void serialize(Archive& /*archive*/, Message& /*m*/) {}

template <typename Archive>
void serialize(Archive& archive, RoomSettings& m) {
    shown(archive, m.mode);
    archive(m.houseBots);
    maybe(archive, m.seed, seed<Archive>);
    archive(m.cupRaces, m.waitForEveryone, m.waitForRacers);
}

template <typename Archive>
void serialize(Archive& archive, Join& m) {
    bounded(archive, m.kind, RoomKind::Private);
    archive(m.code, m.create, m.settings, m.spectator, m.ready, m.ticket);
}

template <typename Archive>
void serialize(Archive& archive, Retire& m) {
    archive(m.race);
}

template <typename Archive>
void serialize(Archive& archive, SetReady& m) {
    archive(m.ready, m.after);
}

template <typename Archive>
void serialize(Archive& archive, Configure& m) {
    archive(m.settings);
}

template <typename Archive>
void serialize(Archive& archive, RemovePlayer& m) {
    archive(m.player);
}

template <typename Archive>
void serialize(Archive& archive, AcknowledgeResult& m) {
    archive(m.race);
}

template <typename Archive>
void serialize(Archive& archive, AskBoard& m) {
    archive(m.id, m.query);
}

template <typename Archive>
void serialize(Archive& archive, AskPlayer& m) {
    archive(m.id, m.name);
}

template <typename Archive>
void serialize(Archive& archive, AskReplay& m) {
    archive(m.id, m.run);
}

template <typename Archive>
void serialize(Archive& archive, Tunnelled& m) {
    archive(m.datagram);
}

template <typename Archive>
void serialize(Archive& archive, Refusal& m) {
    bounded(archive, m.kind, RefusalKind::Busy);
    shown(archive, m.text, maxSentenceBytes);
}

template <typename Archive>
void serialize(Archive& archive, ServerInfo& m) {
    archive(m.players, m.maxPlayers, m.needsPassword);
}

template <typename Archive>
void serialize(Archive& archive, Welcome& m) {
    archive(m.player, m.resumed);
    shown(archive, m.name);
}

template <typename Archive>
void serialize(Archive& archive, Notice& m) {
    bounded(archive, m.kind, NoticeKind::NoRoom);
    shown(archive, m.text, maxSentenceBytes);
}

template <typename Archive>
void serialize(Archive& archive, JoinAnswer& m) {
    archive(m.ticket);
    shown(archive, m.declined, maxSentenceBytes);
}

template <typename Archive>
void serialize(Archive& archive, Member& m) {
    archive(m.id);
    shown(archive, m.name);
    archive(m.look, m.bot, m.spectator);
}

template <typename Archive>
void serialize(Archive& archive, CupRow& m) {
    shown(archive, m.name);
    archive(m.look, m.place, m.points);
    list(archive, m.racePoints, maxCupRaces);
}

template <typename Archive>
void serialize(Archive& archive, Cup& m) {
    bounded(archive, m.racesRun, maxCupRaces);
    list(archive, m.rows, maxListLength);
}

template <typename Archive>
void serialize(Archive& archive, RoomInfo& m) {
    bounded(archive, m.kind, RoomKind::Private);
    shown(archive, m.code);
    archive(m.settings);
    maybe(archive, m.owner);
    list(archive, m.members, maxRacers + maxSpectators);
    archive(m.cup);
}

template <typename Archive>
void serialize(Archive& archive, RoomStatus& m) {
    list(archive, m.members, maxRacers + maxSpectators,
         [](Archive& a, Activity& activity) { bounded(a, activity, Activity::Away); });
    maybe(archive, m.deadline, serverTime<Archive>);
}

template <typename Archive>
void serialize(Archive& archive, Entrant& m) {
    shown(archive, m.name);
    archive(m.look, m.bot);
}

template <typename Archive>
void serialize(Archive& archive, RaceStart& m) {
    archive(m.race);
    shown(archive, m.mode);
    seed(archive, m.seed);
    serverTime(archive, m.start);
    list(archive, m.entrants, maxRacers);
    maybe(archive, m.seat);
}

template <typename Archive>
void serialize(Archive& archive, FinalStanding& m) {
    bounded(archive, m.score, maxScore);
    runTicks(archive, m.ticks);
    archive(m.place);
}

template <typename Archive>
void serialize(Archive& archive, RaceOver& m) {
    archive(m.race);
    list(archive, m.standings, maxRacers);
}

template <typename Archive>
void serialize(Archive& archive, Result& m) {
    archive(m.race);
    shown(archive, m.mode);
    seed(archive, m.seed);
    runTicks(archive, m.ticks);
    bounded(archive, m.score, maxScore);
    runTicks(archive, m.forcedTicks);
    list(archive, m.forced, maxListLength);
    archive(m.place, m.racers);
    bounded(archive, m.ranking, Ranking::Bot);
    bounded(archive, m.storage, Storage::Stored);
    archive(m.run);
    list(archive, m.ranks, maxListLength);
}

template <typename Archive>
void serialize(Archive& archive, NoAnswer& m) {
    shown(archive, m.text, maxSentenceBytes);
}

template <typename Archive>
void serialize(Archive& archive, ReplayFile& m) {
    archive(m.bytes);
}

template <typename Archive>
void serialize(Archive& archive, Answer& m) {
    archive(m.id);
    if constexpr (Archive::is_loading::value) {
        loadChoice(archive, m.body);
    } else {
        saveChoice(archive, m.body);
    }
}

} // namespace stampede::wire

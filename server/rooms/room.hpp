#pragma once

#include "server/rooms/cup.hpp"
#include "server/rooms/player.hpp"
#include "server/rooms/race.hpp"

namespace stampede::rooms {

/// A group that stays together from race to race. It decides when the next race starts, and who sees which.
class Room {
public:
    /// The settings must be valid: see checkSettings.
    Room(Venue& venue, wire::RoomKind kind, std::string code, wire::RoomSettings settings);

    [[nodiscard]] bool hasPlace(bool spectator) const;
    /// Why the player cannot come in, or empty.
    [[nodiscard]] std::string turnsAway(const Player& player, bool spectator) const;
    /// The player must stay where it is in memory, and a racer or a spectator, until it is removed.
    void add(Player& player);
    /// Its run ends with the score reached.
    void remove(Player& player);
    /// Keeps the key out for as long as the room lasts, or until a thousand others have been barred.
    void bar(const Fingerprint& key);
    void configure(wire::RoomSettings settings);
    /// Call it when a member's readiness or connection changes.
    void noteActivity() { ++m_statusVersion; }
    /// Tells a member who has reconnected all that it may have missed.
    void catchUp(Player& player);

    void tick();
    void stopRaces();
    /// The room, its lists, the race, the players, and two to their visits.
    static constexpr int levelsOfTick = 6;
    void prefetchForTick(Prefetch prefetch) const;

    [[nodiscard]] wire::RoomKind kind() const { return m_kind; }
    [[nodiscard]] const std::string& code() const { return m_code; }
    [[nodiscard]] const wire::RoomSettings& settings() const { return m_settings; }
    [[nodiscard]] const Player* owner() const { return m_owner; }
    [[nodiscard]] std::size_t racers() const { return m_racers; }
    [[nodiscard]] bool empty() const { return m_members.empty(); }
    /// How long it has been empty, if it is.
    [[nodiscard]] std::optional<wire::ServerTime> emptyFor() const;
    [[nodiscard]] Overview::Room overview() const;

private:
    struct Heat {
        std::unique_ptr<Race> race;
        bool countsForCup = false;
        bool endAnnounced = false;
        std::size_t endedRunsSeen = 0;
    };

    // room.cpp: members and news
    [[nodiscard]] static wire::Activity activityOf(const Player& player);
    [[nodiscard]] wire::RoomInfo info() const;
    void noteInfo();
    void sendNews();
    void watch(Player& player, Race* race, std::optional<wire::Seat> seat);
    [[nodiscard]] Race* newestRace() const;

    // room_races.cpp: starting, running and ending races
    [[nodiscard]] bool mayStart(std::size_t ready, std::size_t present);
    [[nodiscard]] std::optional<RacePlan> planRace();
    void considerStart();
    void enterReady(Race& race);
    void runHeat(Heat& heat);
    void summonSilentRacers(const Race& race);
    void announceEnd(Heat& heat);
    void dropFinishedHeats();

    Venue& m_venue;
    wire::RoomKind m_kind;
    std::string m_code;
    wire::RoomSettings m_settings;
    std::uint64_t m_cast;
    /// Longest present first.
    std::vector<Player*> m_members;
    /// The members who are not spectators.
    std::size_t m_racers = 0;
    Player* m_owner = nullptr;
    std::vector<Fingerprint> m_barred;
    /// Oldest first.
    std::vector<Heat> m_heats;
    CupTable m_cup;
    bool m_hasRaced = false;
    bool m_toldClosed = false;
    std::optional<wire::ServerTime> m_deadline;
    wire::ServerTime m_emptySince{};

    /// Nothing can start, and nobody has news, until one of these moves or the deadline comes.
    std::uint32_t m_infoVersion = 1;
    std::uint32_t m_statusVersion = 1;
    std::uint32_t m_statusConsidered = 0;
    std::uint32_t m_statusSent = 0;
    wire::ServerTime m_nextNews{};
};

/// Puts the mode's name in its usual form. Gives the reason if the settings cannot be used, or else nothing.
[[nodiscard]] std::string checkSettings(wire::RoomSettings& settings);

} // namespace stampede::rooms

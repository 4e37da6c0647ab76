#pragma once

#include "server/store/sql.hpp"

namespace stampede::store {

/// A player's row, which outlasts a change of name or key.
enum class AccountId : std::int64_t {};

/// A run's place in the one order of all boards: the higher score, then the earlier start, then the lower id.
struct Position {
    std::int64_t sortKey = 0;
    RunId run{};

    [[nodiscard]] static Position of(Score score, WallTime startedAt, const RunId& run);
    [[nodiscard]] Score score() const;
    [[nodiscard]] WallTime startedAt() const;

    friend auto operator<=>(const Position&, const Position&) = default;
};

/// One board, inside a transaction.
class Board {
public:
    /// The board of that period which `day` falls in.
    Board(Connection& db, std::uint16_t rules, std::string mode, Period period, Day day);

    /// Those that a run counts for.
    [[nodiscard]] static std::vector<Board> of(Connection& db, std::uint16_t rules, const RunSummary& run);
    /// Takes the player off every board.
    static void withdrawFromAll(Connection& db, AccountId player);

    /// Makes the run the player's entry, unless that is better.
    RankChange offer(AccountId player, const Position& run);
    /// Finds the player's entry afresh among the stored runs.
    void reconsider(AccountId player);

    /// With no name in it.
    [[nodiscard]] std::optional<BoardEntry> entryOf(AccountId player) const;
    /// From the top if the cursor is empty. Throws Refused if it is malformed.
    [[nodiscard]] BoardPage pageFrom(std::string_view cursor, std::uint32_t limit) const;
    /// Empty if the player has no entry.
    [[nodiscard]] std::optional<BoardPage> pageAround(AccountId player, std::uint32_t limit) const;

private:
    struct Ranked {
        Position position;
        std::uint32_t rank = 0;
    };

    [[nodiscard]] std::optional<Ranked> find(AccountId player) const;
    [[nodiscard]] std::uint32_t rankOf(const Position& position) const;
    [[nodiscard]] std::uint32_t size() const;
    [[nodiscard]] BoardPage pageOf(const std::vector<Row>& rows) const;

    Connection* m_db;
    std::uint16_t m_rules;
    std::string m_mode;
    Period m_period;
    /// It takes the runs that began from the first of these days until before the second.
    Day m_begin;
    Day m_end;
    std::string m_id;
};

} // namespace stampede::store

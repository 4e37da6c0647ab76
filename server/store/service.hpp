#pragma once

#include "common/names/name.hpp"
#include "server/store/run_record.hpp"

#include <functional>
#include <variant>

namespace stampede::store {

struct Failure {
    enum class Kind : std::uint8_t { BadRequest, NotFound, NameTaken, Banned, Unavailable };

    Kind kind = Kind::Unavailable;
    /// One sentence, fit to show to a player.
    std::string text;
};

template <typename T>
using Outcome = std::variant<T, Failure>;

/// Is called once, on one of the store's threads or before the request returns. It must not block.
template <typename T>
using Reply = std::function<void(Outcome<T>)>;

struct SignIn {
    Fingerprint key{};
    Name name;
    /// True claims the name for the key, in place of any that it had. False only checks that no other key owns it.
    bool claim = true;
    /// The IP address as text, for bans alone.
    std::string address;
};

struct Admitted {};

struct Saved {
    /// False means that the store refuses the run for now, and that another call follows when it is stored.
    bool stored = false;
    std::vector<RankChange> ranks;
};

struct Health {
    /// Empty while runs are being stored.
    std::string problem;
    /// False when no more runs can wait for the store, so no race may start.
    bool acceptsRuns = true;
};

struct ServiceOptions {
    std::filesystem::path dataFolder;
    /// Empty for SQLite in the data folder, or postgresql://...
    std::string databaseUrl;
};

/// The store as the rest of the server uses it. Any thread may call it, and no call waits for the database.
class Service {
public:
    /// Opens and migrates the database. Throws std::runtime_error with a sentence for the host.
    explicit Service(const ServiceOptions& options);
    /// Stores or spools every run that it was given.
    ~Service();

    void signIn(SignIn request, Reply<Admitted> reply);
    /// Reports `stored` only after a durable commit.
    void save(RunRecord run, std::function<void(Saved)> reply);
    void dailySeed(const sim::Mode& mode, Day day, Reply<Seed> reply);

    void board(BoardQuery query, Reply<BoardPage> reply);
    void player(std::string name, Reply<PlayerCard> reply);
    void run(const RunId& id, Reply<RunSummary> reply);
    void replayFile(const RunId& id, Reply<Bytes> reply);

    /// Cheap enough to call on every tick.
    [[nodiscard]] Health health() const;
};

} // namespace stampede::store

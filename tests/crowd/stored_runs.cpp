#include "tests/crowd/stored_runs.hpp"

#include "server/store/transfer.hpp"

namespace stampede::test {

using store::fromValue;

std::unique_ptr<store::Connection> openDatabase(const std::filesystem::path& dataFolder, store::Use use) {
    return store::connectToSqlite(store::sqliteFile(dataFolder), use);
}

std::multiset<RunFacts> runsIn(store::Connection& database) {
    std::multiset<RunFacts> runs;
    for (const store::Row& row : database.query("SELECT name, seed, score FROM runs")) {
        runs.emplace(fromValue<std::string>(row[0]), fromValue<std::uint64_t>(row[1]), fromValue<Score>(row[2]));
    }
    return runs;
}

std::set<RunId> runIdsIn(store::Connection& database) {
    std::set<RunId> ids;
    for (const store::Row& row : database.query("SELECT id FROM runs")) {
        ids.insert(fromValue<RunId>(row[0]));
    }
    return ids;
}

std::multiset<RunFacts> runsOf(const Crowd& crowd) {
    std::multiset<RunFacts> runs;
    for (const Racer& racer : crowd.racers) {
        for (const auto& [race, result] : racer.results) {
            runs.emplace(racer.options.name, static_cast<std::uint64_t>(result.seed), result.score);
        }
    }
    return runs;
}

} // namespace stampede::test

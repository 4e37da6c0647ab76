#pragma once

#include "server/store/sql.hpp"
#include "tests/crowd/crowd.hpp"

#include <set>

namespace stampede::test {

/// A run as both its player and the database know it. Each race has a seed of its own, so no two are equal.
using RunFacts = std::tuple<std::string, std::uint64_t, Score>;

[[nodiscard]] std::unique_ptr<store::Connection> openDatabase(const std::filesystem::path& dataFolder,
                                                              store::Use use = store::Use::Read);
[[nodiscard]] std::multiset<RunFacts> runsIn(store::Connection& database);
[[nodiscard]] std::set<RunId> runIdsIn(store::Connection& database);

/// Every run that the server has reported to the crowd, stored or not.
[[nodiscard]] std::multiset<RunFacts> runsOf(const Crowd& crowd);

} // namespace stampede::test

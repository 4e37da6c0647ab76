#include "server/store/transfer.hpp"
#include "tests/crowd/stored_runs.hpp"
#include "tests/support/server_process.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <random>

namespace stampede::test {
namespace {

using namespace std::chrono_literals;

constexpr int racersPerRound = 24;

/// One data folder, and every run that its players have been told is stored.
class KilledServer {
public:
    explicit KilledServer(unsigned seed) : m_dice(seed) {}

    /// Runs end on every tick, so the kill comes while some are stored, some are being committed and some are not over.
    void raceAndKill() {
        Crowd crowd(m_server.port());
        for (int racer = 1; racer <= racersPerRound; ++racer) {
            crowd.add({.name = "Racer" + std::to_string(++m_racers), .retireAt = Ticks{racer}});
        }
        const std::size_t wanted = m_acknowledged.size() + 1 + m_dice() % (racersPerRound - 4);
        ASSERT_TRUE(crowd.runUntil([&] { return noteAcknowledged(crowd) >= wanted; })) << m_server.log();
        std::this_thread::sleep_for(std::chrono::microseconds{m_dice() % 20'000});
        m_server.kill();
        ASSERT_TRUE(crowd.runUntilAll([](const Racer& racer) { return !racer.online(); }));
        noteAcknowledged(crowd);
    }

    void restartAndCheck() {
        m_server.restart();
        const auto database = openDatabase(m_server.dataFolder());
        EXPECT_TRUE(std::ranges::includes(runIdsIn(*database), m_acknowledged));
        const std::multiset<RunFacts> runs = runsIn(*database);
        EXPECT_EQ(std::ranges::adjacent_find(runs), runs.end()) << "A run is stored twice.";
        // Each player has one run, so one with no entry would be half a transaction.
        EXPECT_EQ(database->scalar<std::size_t>("SELECT COUNT(DISTINCT run) FROM entries"), runs.size());
        EXPECT_EQ(store::checkSqlite(store::sqliteFile(m_server.dataFolder())).runs, std::ssize(runs));
    }

private:
    std::size_t noteAcknowledged(const Crowd& crowd) {
        for (const Racer& racer : crowd.racers) {
            for (const auto& [race, result] : racer.results) {
                if (result.storage == wire::Storage::Stored) {
                    m_acknowledged.insert(result.run);
                }
            }
        }
        return m_acknowledged.size();
    }

    ServerProcess m_server;
    std::mt19937 m_dice;
    int m_racers = 0;
    std::set<RunId> m_acknowledged;
};

/// A round is mostly the wait for a countdown, so several servers take their turns side by side.
void killRepeatedly(unsigned servers, int timesEach) {
    std::vector<std::jthread> threads;
    threads.reserve(servers);
    for (unsigned seed = 0; seed < servers; ++seed) {
        threads.emplace_back([=] {
            try {
                KilledServer server(seed);
                for (int round = 0; round < timesEach && !testing::Test::HasFailure(); ++round) {
                    server.raceAndKill();
                    server.restartAndCheck();
                }
            } catch (const std::exception& error) {
                ADD_FAILURE() << error.what();
            }
        });
    }
}

TEST(Kills, LoseNoAcknowledgedRunAndRepeatNone) {
    killRepeatedly(2, 2);
}

TEST(SlowKills, TwoHundredLoseNoAcknowledgedRunAndRepeatNone) {
    killRepeatedly(8, 25);
}

TEST(ASuspendedServer, CostsNobodyARunOrAPoint) {
    ServerProcess server;
    Crowd crowd(server.port());
    constexpr Ticks length = 7s;
    for (const sim::Mode* mode : sim::modes()) {
        crowd.add({.name = std::string(mode->title),
                   .join = {.settings = {.mode = std::string(mode->name)}},
                   .retireAt = length});
    }
    ASSERT_TRUE(crowd.runUntilAll([](Racer& racer) {
        const client::RaceView* view = racer.client.session().view();
        return view != nullptr && view->clock > 30;
    }));
    server.process().signal(SIGSTOP);
    crowd.runFor(5s);
    server.process().signal(SIGCONT);

    ASSERT_TRUE(crowd.runUntilAll([](const Racer& racer) { return racer.count(wire::Storage::Stored) == 1; }));
    for (Racer& racer : crowd.racers) {
        const wire::Result& result = racer.results.begin()->second;
        EXPECT_EQ(result.forcedTicks, Ticks{});
        EXPECT_GE(result.ticks, length);
        EXPECT_EQ(result.score, racer.predictedScore);
        EXPECT_EQ(racer.client.disconnects(), 0);
    }
}

} // namespace
} // namespace stampede::test

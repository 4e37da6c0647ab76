#include "common/platform/platform.hpp"
#include "common/platform/version.hpp"
#include "tests/e2e/hosting/hosting.hpp"

#include <nlohmann/json.hpp>

#include <csignal>
#include <sstream>

namespace stampede::test {
namespace {

/// For runs that should end without serving.
Ended runServer(const std::filesystem::path& data, const Arguments& arguments = {}) {
    return runToEnd(joined({program("stampede-server"), "--data", data}, arguments),
                    {.environment = {"STAMPEDE_BIND=127.0.0.1", "STAMPEDE_PORT=" + std::to_string(freePort()),
                                     "STAMPEDE_HTTP_PORT=0"}});
}

TEST(TheCommandLine, GivesHelpAndTheVersion) {
    const TempFolder data;
    EXPECT_EQ(runServer(data.path(), {"--version"}).output, "stampede-server " + std::string(version()) + "\n");
    EXPECT_TRUE(holds(runServer(data.path(), {"--help"}).output, "--max-per-address N"));
    EXPECT_TRUE(holds(runServer(data.path(), {"admin", "ban", "--help"}).output, "--for TIME"));
    EXPECT_TRUE(std::filesystem::is_empty(data.path()));
}

TEST(TheCommandLine, NamesWhatIsWrongInOneLineAndNeverAPassword) {
    const TempFolder data;
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{"--pasword", "hunter2"}, "--pasword"},
        {{"--pasword=hunter2"}, "--pasword"},
        {{"--port"}, "--port"},
        {{"--port", "seven"}, "--port: \"seven\""},
        {{"--rank-bots=perhaps"}, "rank-bots"},
        {{"serve"}, "\"serve\""},
        {{"backup"}, "FILE"},
        {{"admin"}, "admin needs a command"},
        {{"admin", "smite"}, "\"smite\""},
        {{"admin", "announce", "two", "words"}, "\"words\""},
        {{"admin", "status"}, "No server is running"},
        {{"health"}, "No server is running"},
        {{"verify", data / "none.replay"}, "none.replay"},
        {{"--database", "postgresql://me:hunter2@127.0.0.1:" + std::to_string(freePort())}, "PostgreSQL"},
    };
    for (const auto& [arguments, part] : cases) {
        const Ended ended = runServer(data.path(), arguments);
        EXPECT_TRUE(refuses(ended, part));
        EXPECT_FALSE(holds(ended.errors, "hunter2"));
    }
}

TEST(AServer, LogsHowToReachItAndKeepsItsPasswordForTheHostsOwnLink) {
    ServerProcess server({"--public-address", "Example.org", "--password", "open sesame", "--log-format", "json"});
    const std::string link =
        "stampede://example.org:" + std::to_string(server.port()) + "/?key=" + fingerprintIn(server.log());
    EXPECT_EQ(server.command({"admin", "invite"}).output, link + "&password=open%20sesame\n");
    EXPECT_EQ(server.get("/").status, 401);
    EXPECT_EQ(server.get("/healthz").status, 200);
    EXPECT_TRUE(holds(server.runBot(briefRacer("Ada")).errors, "password"));
    EXPECT_EQ(server.stop(), 0);

    EXPECT_TRUE(holds(server.log(), link + '"'));
    EXPECT_TRUE(holds(server.log(), "http://example.org:" + std::to_string(server.httpPort())));
    EXPECT_FALSE(holds(server.log(), "sesame"));
    std::istringstream log(server.log());
    for (std::string line; std::getline(log, line);) {
        EXPECT_EQ(nlohmann::json::parse(line).at("level"), "info");
    }
}

TEST(AServer, IsHealthyWithTheWebsiteOffAndNotOnceKilled) {
    ServerProcess server({"--http-port", "0"});
    EXPECT_EQ(server.get("/healthz").status, 0);
    EXPECT_TRUE(succeeds(server.command({"health"})));
    server.kill();
    EXPECT_TRUE(refuses(server.command({"health"}), "No server is running"));
    server.restart();
    EXPECT_TRUE(succeeds(server.command({"health"})));
    server.process().signal(SIGINT);
    EXPECT_EQ(server.process().wait(), 0);
}

TEST(AServer, RefusesAFolderOrAPortThatAnotherIsUsing) {
    const ServerProcess first;
    EXPECT_TRUE(
        refuses(runServer(first.dataFolder()), "Another Stampede server is using " + first.dataFolder().string()));
    const TempFolder data;
    for (const std::string option : {"--port", "--http-port", "--metrics-port"}) {
        EXPECT_TRUE(refuses(runServer(data.path(), {option, std::to_string(first.httpPort())}), option));
    }
    EXPECT_TRUE(succeeds(first.command({"health"})));
}

TEST(AServer, RefusesToStartWithADamagedKeyAndLeavesItAlone) {
    const TempFolder data;
    platform::writeFile(data / "server.key", "-----BEGIN PRIV");
    EXPECT_TRUE(refuses(runServer(data.path()), data / "server.key"));
    EXPECT_EQ(contentOf(data / "server.key"), "-----BEGIN PRIV");
}

TEST(AServer, StoppedMidRaceTellsItsPlayersAndKeepsTheirScores) {
    const std::uint16_t metricsPort = freePort();
    ServerProcess server({"--rank-bots", "--metrics-port", std::to_string(metricsPort)});
    const std::string key = fingerprintIn(server.log());
    const BotProcess ada(server.address(), tirelessRacer("Ada"));
    const BotProcess bob(server.address(), tirelessRacer("Bob"));
    ASSERT_TRUE(ada.waitUntilRacing() && bob.waitUntilRacing());
    const double ticks = metric(metricsPort, "stampede_racer_ticks_total");
    ASSERT_TRUE(waitUntil([&] { return metric(metricsPort, "stampede_racer_ticks_total") > ticks + 240; }));
    server.process().signal(SIGTERM);
    EXPECT_EQ(server.process().wait(std::chrono::seconds(5)), 0);
    const std::array reports{ada.finish(), bob.finish()};

    server.restart();
    EXPECT_EQ(fingerprintIn(server.log()), key);
    const std::string board = server.get("/api/v1/boards/run/all").body;
    for (const BotReport& report : reports) {
        EXPECT_TRUE(holds(report.errors, "stop"));
        EXPECT_GT(report.results.at(0).score, 0);
        EXPECT_TRUE(holds(board, report.results.at(0).runId));
    }
}

TEST(AServer, CountsARaceInItsMetricsAndVerifiesItsReplay) {
    const std::uint16_t port = freePort();
    const ServerProcess server({"--metrics-port", std::to_string(port)});
    const BotResult result = server.runBot(briefRacer("Ada")).results.at(0);

    EXPECT_EQ(metric(port, "stampede_store_latency_seconds_count"), 1);
    EXPECT_EQ(metric(port, "stampede_forced_ticks_total"), result.forcedTicks);
    EXPECT_GE(metric(port, "stampede_racer_ticks_total"), result.ticks);
    EXPECT_GT(metric(port, "stampede_tick_lateness_seconds_count"), 0);
    EXPECT_GT(metric(port, R"(stampede_traffic_bytes_total{transport="udp",direction="out"})"), 0);

    const TempFolder folder;
    std::string replay = server.get("/api/v1/runs/" + result.runId + "/replay").body;
    platform::writeFile(folder / "run.replay", replay);
    const nlohmann::json expected{
        {"mode", "run"}, {"seed", result.seed}, {"ticks", result.ticks}, {"score", result.score}};
    EXPECT_EQ(nlohmann::json::parse(server.command({"verify", folder / "run.replay"}).output), expected);
    replay[replay.size() / 2] ^= 1;
    platform::writeFile(folder / "run.replay", replay);
    EXPECT_TRUE(refuses(server.command({"verify", folder / "run.replay"}), "run.replay"));
}

TEST(SlowMetrics, PassPromtool) {
    const std::uint16_t port = freePort();
    const ServerProcess server({"--metrics-port", std::to_string(port)});
    const std::string page = httpRequest(port, "/metrics").body;
    EXPECT_TRUE(holds(page, "stampede_players 0"));
    EXPECT_TRUE(succeeds(runToEnd({"promtool", "check", "metrics"}, {.input = page})));
}

} // namespace
} // namespace stampede::test

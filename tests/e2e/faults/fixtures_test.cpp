// Files that the real programs wrote in each format, which every later release must open. Never remake one: add a
// folder for a new format. The keys in them guard nothing.

#include "client/settings/player.hpp"
#include "common/replay/replay.hpp"
#include "tests/crowd/caller.hpp"
#include "tests/support/server_process.hpp"

#include <gmock/gmock.h>

namespace stampede::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view serverKey = "e710e6817bb9ee03182432d91315102456d25c796c88dc3e839d54f356e45af1";

void copyFixture(const std::string& name, const fs::path& to) {
    fs::copy(sourceFolder() / "tests/e2e/faults/fixtures" / name, to, fs::copy_options::recursive);
}

void expectZoesRun(const replay::Replay& run) {
    EXPECT_EQ(run.name, "Zoë");
    EXPECT_EQ(run.seed, Seed{3'185'617'129'920'722});
    EXPECT_EQ(run.inputs.length(), Ticks{197});
    EXPECT_EQ(run.score, 30);
}

TEST(FormatOne, AProfileOpensWithItsSettingsPinsAndReplays) {
    const TempFolder folder;
    copyFixture("format1/profile", folder.path());
    client::Player player(folder.path());
    const ServerAddress home{"127.0.0.1"};

    EXPECT_EQ(player.problem(), "");
    EXPECT_EQ(player.settings().name, "Zoë");
    EXPECT_EQ(player.settings().look, (Look{244, 11}));
    EXPECT_EQ(player.settings().recentServers, std::vector{home});
    EXPECT_EQ(toHex(player.profile().pinnedKey(home).value()), serverKey);
    expectZoesRun(replay::load(folder / "replays/recent-000001.replay"));
}

TEST(FormatOne, ADataFolderOpensWithItsKeyNamesBoardsBansAndWaitingRuns) {
    ServerProcess server;
    server.stop();
    fs::remove_all(server.dataFolder());
    copyFixture("format1/data", server.dataFolder());
    server.restart();
    const TempFolder profile;
    copyFixture("format1/profile", profile.path());

    EXPECT_THAT(server.log(), HasSubstr(serverKey));
    EXPECT_EQ(Caller(server.port()).greet("Zoë").value().kind, wire::RefusalKind::Name);
    EXPECT_FALSE(Caller(server.port(), client::Profile(profile.path()).identity()).greet("Zoë"));
    EXPECT_THAT(server.command({"admin", "bans"}).output, AllOf(HasSubstr("192.0.2.7"), HasSubstr("Too fast")));

    const std::string zoesRun = "37d3ab77b0573fae7429d892d0573e0b";
    EXPECT_THAT(server.get("/api/v1/boards/run/all").body, AllOf(HasSubstr("Zoë"), HasSubstr(zoesRun)));
    EXPECT_THAT(server.get("/api/v1/boards/glide/daily?day=2027-01-02").body, HasSubstr("Bob"));
    const std::string file = server.get("/api/v1/runs/" + zoesRun + "/replay").body;
    expectZoesRun(replay::decode(Bytes(file.begin(), file.end())));

    const std::string waitingRun = "/api/v1/runs/6e893e9d52d83339faa199d353151c14";
    ASSERT_TRUE(waitUntil([&] { return server.get(waitingRun).status == 200; }));
    EXPECT_THAT(server.get(waitingRun).body, HasSubstr("Cyd"));
}

} // namespace
} // namespace stampede::test

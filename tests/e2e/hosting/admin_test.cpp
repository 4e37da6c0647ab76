#include "client/profile/profile.hpp"
#include "common/bytes/bytes.hpp"
#include "tests/e2e/hosting/hosting.hpp"

#include <nlohmann/json.hpp>

#include <list>

namespace stampede::test {
namespace {

using nlohmann::json;

class TheHost : public testing::Test {
protected:
    [[nodiscard]] Ended admin(const Arguments& command) const { return server.command(joined({"admin"}, command)); }
    [[nodiscard]] json facts(const Arguments& command) const {
        return json::parse(admin(joined(command, {"--json"})).output);
    }
    [[nodiscard]] std::string board() const { return server.get("/api/v1/boards/run/all").body; }

    [[nodiscard]] std::string keyOf(const std::string& profile) const {
        return toHex(client::Profile(profiles / profile).identity().fingerprint());
    }

    /// Returns once the server has let it in or turned it away.
    BotProcess& join(const std::string& name, const std::string& profile) {
        BotProcess& bot =
            bots.emplace_back(server.address(), joined(tirelessRacer(name), {"--profile", profiles / profile}));
        EXPECT_TRUE(waitUntil([&] { return !bot.running() || holds(admin({"players"}).output, '\n' + name + ' '); }));
        return bot;
    }

    TempFolder profiles;
    ServerProcess server{{"--rank-bots"}};
    std::list<BotProcess> bots;
};

TEST_F(TheHost, SeesWhoIsHereAndKicksThemWithAReason) {
    EXPECT_EQ(admin({"players"}).output, "None.\n");
    const BotProcess& ada = join("Ada", "a");
    const json player = facts({"players"}).at(0);
    EXPECT_EQ(player.at("key"), keyOf("a"));
    EXPECT_EQ(player.at("address"), "127.0.0.1");
    EXPECT_TRUE(waitUntil([&] { return holds(admin({"rooms"}).output, "quick play"); }));
    EXPECT_TRUE(waitUntil([&] { return facts({"status"}).at("players") == 1; }));
    EXPECT_TRUE(succeeds(admin({"announce", "Five more minutes"})));
    EXPECT_TRUE(refuses(admin({"announce", std::string(201, 'a')}), "200 bytes"));

    EXPECT_TRUE(refuses(admin({"kick", "Bob"}), "Nobody here is named Bob"));
    EXPECT_TRUE(succeeds(admin({"kick", "ada", "--reason", "Lunch"})));
    EXPECT_TRUE(holds(ada.finish().errors, "Lunch"));
    EXPECT_TRUE(join("Ada", "a").running());
}

TEST_F(TheHost, BansAKeyUntilTheBanIsLifted) {
    const BotProcess& ada = join("Ada", "a");
    const BotProcess& bob = join("Bob", "b");
    EXPECT_TRUE(holds(admin({"ban", "Ada", "--reason", "Rude"}).output, keyOf("a")));
    EXPECT_TRUE(holds(ada.finish().errors, "Rude"));
    EXPECT_TRUE(bob.running());

    server.restart();
    EXPECT_TRUE(holds(join("Other", "a").finish().errors, "Rude"));
    EXPECT_EQ(facts({"bans"}), json::array({{{"who", keyOf("a")}, {"until", nullptr}, {"reason", "Rude"}}}));
    EXPECT_TRUE(succeeds(admin({"unban", keyOf("a")})));
    EXPECT_TRUE(join("Ada", "a").running());
}

TEST_F(TheHost, BansAnAddressForAWhile) {
    const BotProcess& ada = join("Ada", "a");
    EXPECT_TRUE(refuses(admin({"ban", "127.0.0.1", "--for", "7"}), "length of time"));
    EXPECT_TRUE(succeeds(admin({"ban", "::ffff:127.0.0.1", "--for", "1h"})));
    EXPECT_TRUE(holds(ada.finish().errors, "banned"));
    EXPECT_TRUE(holds(join("Bob", "b").finish().errors, "banned"));

    EXPECT_TRUE(succeeds(admin({"ban", "127.0.0.1", "--for", "1s"})));
    EXPECT_TRUE(waitUntil([&] { return facts({"bans"}).empty(); }));
    EXPECT_TRUE(join("Bob", "b").running());
}

TEST_F(TheHost, RenamesAPlayerHandsTheNameOverAndRemovesARun) {
    const BotResult run = server.runBot(joined(briefRacer("Rude"), {"--profile", profiles / "lost"})).results.at(0);
    const std::string replay = server.get("/api/v1/runs/" + run.runId + "/replay").body;
    EXPECT_TRUE(succeeds(admin({"rename", "Rude", "Ada"})));
    EXPECT_EQ(json::parse(board()).at("entries").at(0).at("name"), "Ada");

    const BotProcess& newComputer = join("Ada2", "new");
    EXPECT_TRUE(succeeds(admin({"hand-over", "Ada", "Ada2"})));
    EXPECT_TRUE(holds(newComputer.finish().errors, "join again as Ada"));
    const json exported = json::parse(admin({"export", "Ada"}).output);
    EXPECT_EQ(exported.at("key"), keyOf("new"));
    EXPECT_EQ(exported.at("runs").at(0).at("score"), run.score);
    EXPECT_EQ(exported.at("runs").at(0).at("replay_hex"), toHex(Bytes(replay.begin(), replay.end())));

    EXPECT_TRUE(holds(board(), run.runId));
    EXPECT_TRUE(succeeds(admin({"remove-run", "http://example.org/runs/" + run.runId})));
    EXPECT_FALSE(holds(board(), run.runId));
}

TEST_F(TheHost, ErasesAPlayerWhoIsRacingAndNothingOfThemIsLeft) {
    const BotProcess& ada = join("Erasable", "a");
    ASSERT_TRUE(ada.waitUntilRacing());
    EXPECT_TRUE(succeeds(admin({"erase", "Erasable"})));
    EXPECT_TRUE(holds(ada.finish().errors, "erased"));
    EXPECT_TRUE(refuses(admin({"export", "Erasable"}), "Erasable"));
    server.stop();
    EXPECT_EQ(contentOf(server.dataFolder() / "stampede.db").find("Erasable"), std::string::npos);
}

TEST_F(TheHost, DrainsAServerAndWaitsForItsLastRace) {
    const BotProcess ada(server.address(), {"--name", "Ada", "--give-up", "1"});
    ASSERT_TRUE(ada.waitUntilRacing());
    EXPECT_TRUE(succeeds(admin({"drain", "--wait"})));
    EXPECT_EQ(facts({"status"}).at("runs_ended"), 1);
    EXPECT_EQ(ada.finish().results.size(), 1U);

    EXPECT_EQ(server.get("/healthz").status, 503);
    EXPECT_EQ(server.get("/livez").status, 200);
    EXPECT_TRUE(succeeds(server.command({"health"})));
    EXPECT_NE(server.runBot(briefRacer("Late")).exitCode, 0);
}

} // namespace
} // namespace stampede::test

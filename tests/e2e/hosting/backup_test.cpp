#include "common/platform/platform.hpp"
#include "tests/e2e/hosting/hosting.hpp"

namespace stampede::test {
namespace {

namespace fs = std::filesystem;

class Backups : public testing::Test {
protected:
    static Ended restore(const fs::path& data, const Arguments& arguments, const std::string& input = {}) {
        return runToEnd(joined({program("stampede-server"), "--data", data, "restore"}, arguments), {.input = input});
    }

    TempFolder folder;
    fs::path backup = folder / "stampede.backup";
    ServerProcess server{{"--rank-bots"}};
};

TEST_F(Backups, MadeWhileRacingBringBackTheKeyTheScoresAndTheOptions) {
    const BotProcess racing(server.address(), tirelessRacer("Bob"));
    const BotResult run = server.runBot(briefRacer("Ada")).results.at(0);
    ASSERT_TRUE(racing.waitUntilRacing());
    platform::writeFile(server.dataFolder() / "stampede.toml", "public-address = 'example.org'");
    ASSERT_TRUE(succeeds(server.command({"backup", backup})));
    EXPECT_TRUE(racing.running());
    EXPECT_EQ(fs::status(backup).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);

    // Killed, it leaves a write-ahead log that must not be applied to the restored database.
    ServerProcess other;
    const std::string replacedKey = contentOf(other.dataFolder() / "server.key");
    EXPECT_TRUE(refuses(restore(other.dataFolder(), {backup, "--force"}), "stop it first"));
    other.kill();
    EXPECT_TRUE(refuses(restore(other.dataFolder(), {backup}), "--force"));
    EXPECT_EQ(contentOf(other.dataFolder() / "server.key"), replacedKey);
    ASSERT_TRUE(succeeds(restore(other.dataFolder(), {backup, "--force"})));
    EXPECT_EQ(contentOf(other.dataFolder() / "replaced-1/server.key"), replacedKey);

    other.restart();
    EXPECT_EQ(fingerprintIn(other.log()), fingerprintIn(server.log()));
    EXPECT_TRUE(holds(other.log(), "stampede://example.org"));
    EXPECT_TRUE(holds(other.get("/api/v1/boards/run/all").body, run.runId));
}

TEST_F(Backups, GoThroughAPipe) {
    ASSERT_TRUE(succeeds(restore(folder / "new", {"-"}, server.command({"backup", "-"}).output)));
    const std::string key = contentOf(server.dataFolder() / "server.key");
    EXPECT_EQ(contentOf(folder / "new/server.key"), key);
    EXPECT_EQ(contentOf(folder / "new/stampede.db").find(key), std::string::npos);
}

TEST_F(Backups, ReplaceNothingButAnEarlierBackup) {
    EXPECT_TRUE(succeeds(server.command({"backup", backup})));
    EXPECT_TRUE(succeeds(server.command({"backup", backup})));
    for (const char* name : {"stampede.db", "server.key", "server.lock", "."}) {
        EXPECT_TRUE(refuses(server.command({"backup", server.dataFolder() / name}), "is not a backup"));
    }
    EXPECT_TRUE(refuses(server.command({"backup", folder / "missing/file"}), "missing"));
}

TEST_F(Backups, ThatAreDamagedChangeNothing) {
    const std::string whole = server.command({"backup", "-"}).output;
    server.stop();
    const std::string database = contentOf(server.dataFolder() / "stampede.db");
    std::string holed = whole;
    holed.replace(8192, 4096, 4096, 'x');
    std::string badKey = whole;
    badKey.replace(badKey.find("BEGIN PRIVATE"), 5, "xxxxx");
    for (const std::string& content : {std::string(), whole.substr(0, whole.size() / 2), holed, badKey, database}) {
        platform::writeFile(backup, content);
        EXPECT_TRUE(refuses(restore(server.dataFolder(), {backup, "--force"}), backup));
        EXPECT_TRUE(contentOf(server.dataFolder() / "stampede.db") == database);
    }
}

} // namespace
} // namespace stampede::test

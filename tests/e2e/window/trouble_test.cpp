#include "common/platform/platform.hpp"
#include "tests/desktop/game_process.hpp"
#include "tests/desktop/private_lan.hpp"
#include "tests/support/server_process.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>

namespace stampede::test {
namespace {

/// Expects a dialog, whose sentence is also the only line on standard error.
void expectToBeTold(GameProcess& game, const std::string& part) {
    const std::string sentence = game.awaitScreen("dialog").texts.at(1);
    EXPECT_NE(sentence.find(part), std::string::npos) << sentence;
    EXPECT_EQ(game.process().errors(), sentence + "\n");
}

TEST(Trouble, AWrongArgumentOrNoDisplayGetsOneLineThatNamesIt) {
    const TempFolder profile;
    platform::writeFile(profile / "cut.replay", "STAMP");
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{}, "no display"},
        {{"--mode", "golf"}, "glide"},
        {{"--name", " "}, "--name"},
        {{"--room", "a-b"}, "--room"},
        {{"--size", "big"}, "--size"},
        {{"--nmae", "Ada"}, "--nmae"},
        {{"localhost:99999"}, "99999"},
        {{profile / "cut.replay"}, "cut.replay"},
        {{profile / "missing.replay"}, "missing.replay"},
    };
    for (const auto& [arguments, part] : cases) {
        const Ended ended =
            runToEnd(joined({program("stampede"), "--profile", profile.path()}, arguments), {{"DISPLAY"}});
        EXPECT_EQ(ended.exitCode, 1) << part;
        EXPECT_NE(ended.errors.find(part), std::string::npos) << ended.errors;
        EXPECT_EQ(std::ranges::count(ended.errors, '\n'), 1) << ended.errors;
    }
}

TEST(Trouble, UnreadableSettingsAreKeptAndThePlayerIsToldWhichLineIsWrong) {
    const Display display;
    const TempFolder profile;
    const std::string broken = "name = 'Ada'\r\n\r\nmusic-volume = 'loud'\r\n";
    platform::writeFile(profile / "settings.toml", broken);
    GameProcess game(display, {"--name", "Bob"}, {profile.path()});
    expectToBeTold(game, "settings.toml, line 3");
    game.choose("OK");
    game.choose("Settings");
    game.choose("High contrast");
    game.awaitText("On");
    game.press("Escape");
    game.choose("Quit");
    EXPECT_EQ(game.process().wait(), 0);
    EXPECT_EQ(contentOf(profile / "settings.toml"), broken);
}

TEST(Trouble, WithNoSoundDeviceTheGameSaysSoOnceAndPlaysOn) {
    const Display display;
    // The driver that writes to a file finds no device when it is given no file.
    GameProcess game(display, {"--name", "Ada"}, {.environment = {"ALSOFT_DRIVERS=wave"}});
    game.awaitText("no sound device");
    game.choose("Practice");
    game.choose("Start");
    game.awaitTick(1);
    EXPECT_EQ(std::ranges::count(game.process().errors(), '\n'), 1) << game.process().errors();
}

TEST(SlowTrouble, AnUnknownHostAndARefusedConnectionAreEachNamed) {
    const Display display;
    const PrivateLan noNameServer;
    GameProcess lost(display, {"nowhere.invalid", "--name", "Ada"});
    expectToBeTold(lost, "nowhere.invalid");
    GameProcess refused(display, {"127.0.0.1:7", "--name", "Ada"});
    expectToBeTold(refused, "127.0.0.1:7");
}

TEST(SlowTrouble, EscCancelsAConnectionThatGetsNoAnswer) {
    const Display display;
    ServerProcess server;
    server.process().signal(SIGSTOP);
    GameProcess game(display, {server.address(), "--name", "Ada"});
    game.awaitText("Connecting");
    game.press("Escape");
    game.awaitScreen("title");
    EXPECT_EQ(game.process().errors(), "");
    server.process().signal(SIGCONT);
}

TEST(SlowTrouble, APasswordAndATakenNameArePutRightOnTheSpotAndAFullServerSaysSo) {
    const Display display;
    const ServerProcess server({"--password", "open sesame", "--max-players", "2"});
    const std::string link = "stampede://" + server.address() + "/?password=open%20sesame";
    GameProcess ada(display, {server.address(), "--name", "Ada"});
    expectToBeTold(ada, "password");
    ada.choose("Type the password");
    ada.enter("open sesame");
    ada.awaitScreen("race");

    GameProcess copycat(display, {link, "--name", "ADA"});
    expectToBeTold(copycat, "name");
    copycat.choose("Change name");
    copycat.enter("Bob");
    copycat.await("a room", [](const GameState& state) { return state.frame.racers > 0 || state.screen == "lobby"; });

    GameProcess late(display, {link, "--name", "Cy"});
    expectToBeTold(late, "full");
}

TEST(SlowTrouble, LosingTheServerDoesNotEndAPractice) {
    const Display display;
    ServerProcess server;
    GameProcess game(display, {server.address(), "--name", "Ada"});
    game.awaitScreen("race");
    game.press("Escape");
    game.choose("Leave");
    game.choose("Practice");
    game.choose("Start");
    game.awaitScreen("practice");
    server.stop();
    EXPECT_TRUE(game.awaitText("stopping").screen.starts_with("practice"));
}

TEST(SlowTrouble, AStoppingServerAndThenAChangedKeyAreExplained) {
    const Display display;
    ServerProcess server;
    GameProcess game(display, {server.address(), "--name", "Ada"});
    game.awaitTick(1);
    server.stop();
    game.awaitText("Disconnected");
    game.choose("OK");

    remove(server.dataFolder() / "server.key");
    server.restart();
    game.choose("Play");
    EXPECT_TRUE(game.awaitText("Cannot join").shows("key"));
}

} // namespace
} // namespace stampede::test

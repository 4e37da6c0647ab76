#include "server/store/calendar.hpp"
#include "tests/unit/store/on_both.hpp"

namespace stampede::test {
namespace {

using namespace std::chrono_literals;
using store::Account;
using store::Ban;
using store::Done;
using store::Service;

class Players : public OnBoth {};
STAMPEDE_ON_BOTH(Players);

TEST_P(Players, ANameBelongsToItsKeyAndNoCopyOfItCanBeTaken) {
    store.signIn(1, "Bill");
    store.restart();
    store.signIn(1, "Bill");
    EXPECT_TRUE(refusedWith("belongs to another player", [&] { store.signIn(2, "Bill"); }));
    for (const char* copy : {"BILL", "bill", "BiII", "\u0412ill", "Ｂｉｌｌ"}) {
        EXPECT_TRUE(refusedWith("looks too much like \"Bill\"", [&] { store.signIn(2, copy); })) << copy;
        EXPECT_TRUE(refusedWith("looks too much like", [&] { store.signIn(2, copy, false); })) << copy;
    }

    store.signIn(2, "Bill2");
    EXPECT_TRUE(refusedWith("such as \"Bill3\"", [&] { store.signIn(3, "Bill"); }));
    store.signIn(3, "Bill3");

    store.signIn(4, "Guest", false);
    store.signIn(5, "Guest");
}

TEST_P(Players, WhoRenameThemselvesKeepTheirRunsAndFreeTheOldName) {
    const std::string awkward = "$1');--\\\"가";
    store.signIn(1, "Ada");
    const auto run = runBy(1, 300);
    store.save(run);
    store.signIn(1, "ADA");
    store.signIn(1, awkward);
    store.signIn(2, "Ada");
    EXPECT_EQ(store.standings(), awkward + " 300");
    EXPECT_EQ(store.ask<RunSummary>(&Service::run, run.id).name, awkward);
    EXPECT_EQ(replay::decode(store.ask<Bytes>(&Service::replayFile, run.id)).name, awkward);
}

TEST_P(Players, CannotUndoARenameByTheHost) {
    store.signIn(1, "Rude");
    store.signIn(2, "Ada");
    EXPECT_TRUE(
        refusedWith("one is named \"Rude\"", [&] { store.ask<Account>(&Service::rename, "rude", Name("Kind")); }));
    EXPECT_TRUE(refusedWith("another player", [&] { store.ask<Account>(&Service::rename, "Rude", Name("Ada")); }));
    EXPECT_EQ(store.ask<Account>(&Service::rename, "Rude", Name("Kind")).key, keyOf(1));

    EXPECT_TRUE(refusedWith("changed your name to \"Kind\"", [&] { store.signIn(1, "Rude"); }));
    store.signIn(1, "Kind");
    EXPECT_TRUE(refusedWith("changed your name to \"Kind\"", [&] { store.signIn(1, "RUDE"); }));
}

TEST_P(Players, GetALostNameBackOnANewKeyWithTheRunsOfBoth) {
    store.signIn(1, "Ada");
    store.save(runBy(1, 300));
    EXPECT_EQ(store.ask<Account>(&Service::handOver, "Ada", keyOf(2)).key, keyOf(1));
    store.signIn(2, "Ada");
    EXPECT_TRUE(refusedWith("another player", [&] { store.signIn(1, "Ada"); }));
    EXPECT_EQ(store.standings(), "Ada 300");

    store.signIn(3, "Ada2");
    store.save(runBy(3, 400));
    store.ask<Account>(&Service::handOver, "Ada", keyOf(3));
    EXPECT_EQ(store.standings(), "Ada 400");
    EXPECT_EQ(store.ask<PlayerCard>(&Service::player, "ada").recentRuns.size(), 2);
    EXPECT_TRUE(refusedWith("changed your name to \"Ada\"", [&] { store.signIn(3, "Ada2"); }));
}

TEST_P(Players, CanBeExportedAndErased) {
    store.signIn(1, "Racer");
    store.signIn(2, "Bob");
    const auto run = runBy(1, 300);
    store.save(run);
    store.save(runBy(2, 200));

    const auto data = store.ask<store::PlayerData>(&Service::exportPlayer, "Racer");
    EXPECT_EQ(data.account.key, keyOf(1));
    ASSERT_EQ(data.runs.size(), 1);
    EXPECT_EQ(data.runs[0].summary.seed, run.replay.seed);
    EXPECT_EQ(data.runs[0].replayFile, replay::encode(run.replay));

    store.ask<Account>(&Service::erasePlayer, "Racer");
    EXPECT_EQ(store.standings(), "Bob 200");
    EXPECT_EQ(store.board().entries.at(0).rank, 1);
    EXPECT_TRUE(refusedWith("No run", [&] { store.ask<Bytes>(&Service::replayFile, run.id); }));
    EXPECT_TRUE(refusedWith("No player", [&] { store.ask<PlayerCard>(&Service::player, "Racer"); }));
    EXPECT_TRUE(store.save(runBy(1, 500)).empty());
    store.signIn(3, "Racer");
}

TEST_P(Players, AreKeptOutByABanOnTheirKeyOrAddressUntilItEnds) {
    const Ban onKey{keyOf(1), "spam", WallTime(Day(2100y / 1 / 2)) + 3h};
    const Ban onAddress{"2001:db8::7"};
    for (const Ban& ban : {onKey, onAddress, Ban{keyOf(3), "", store::wallNow() - 1s}}) {
        store.ask<Done>(&Service::ban, ban);
    }
    store.restart();
    EXPECT_EQ(store.ask<std::vector<Ban>>(&Service::bans), (std::vector{onKey, onAddress}));
    EXPECT_TRUE(refusedWith("until 2100-01-02 03:00 UTC (spam)", [&] { store.signIn(1, "Ada"); }));
    EXPECT_TRUE(refusedWith("banned", [&] { store.signIn(2, "Bob", false, "2001:db8::7"); }));
    store.signIn(2, "Bob");
    store.signIn(3, "Cy");

    store.ask<Done>(&Service::unban, onKey.target);
    store.signIn(1, "Ada");
    EXPECT_TRUE(refusedWith("no ban", [&] { store.ask<Done>(&Service::unban, onKey.target); }));
}

} // namespace
} // namespace stampede::test

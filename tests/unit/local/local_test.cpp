#include "client/local/cup_csv.hpp"
#include "client/local/local_race.hpp"
#include "client/local/playback.hpp"
#include "client/local/replay_shelf.hpp"
#include "common/pilot/pilot.hpp"
#include "common/platform/platform.hpp"
#include "tests/support/files.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace stampede::client {
namespace {

using namespace std::chrono_literals;
using Frames = std::vector<std::chrono::nanoseconds>;

struct Played {
    replay::Replay replay;
    /// Of the state before each tick.
    std::vector<std::uint64_t> hashes;
    std::chrono::nanoseconds duration{};
};

/// Plays a whole run with a pilot, in frames of these lengths over and over.
Played play(const sim::Mode& mode, const Frames& frames = {16ms}, double speed = 1) {
    LocalRace race({.mode = &mode, .seed = Seed{7}, .name = "Ada", .speed = speed});
    const auto pilot = pilot::makePilot(race.racer().course(), 40, 1);
    Played played;
    for (std::size_t frame = 0; !race.racer().progress().ended(); ++frame) {
        played.duration += frames[frame % frames.size()];
        race.advance(frames[frame % frames.size()], [&](const sim::Racer& racer) {
            played.hashes.push_back(racer.hash());
            return pilot->decide(racer);
        });
    }
    played.replay = race.replay();
    return played;
}

const sim::Mode& run() {
    return sim::findMode("run");
}

Buttons nothing(const sim::Racer& /*racer*/) {
    return {};
}

TEST(LocalRace, TheSameInputsGiveTheSameStatesAndDurationAtAnyFrameRate) {
    constexpr std::chrono::nanoseconds second = 1s;
    for (const sim::Mode* mode : sim::modes()) {
        const Played expected = play(*mode);
        replay::verify(expected.replay);
        const Moment lastTickBegins = LocalRace::countdown + expected.replay.inputs.length() - Ticks{1};
        for (const Frames& frames : {Frames{second / 30}, Frames{second / 60}, Frames{second / 144},
                                     Frames{second / 240}, Frames{1ms, 45ms, 7ms, 400ms, 16ms}}) {
            const Played played = play(*mode, frames);
            EXPECT_EQ(played.hashes, expected.hashes) << mode->name;
            EXPECT_TRUE(played.duration >= lastTickBegins &&
                        played.duration <= lastTickBegins + *std::ranges::max_element(frames) + 1us)
                << mode->name << " at " << frames.front().count() << " ns";
        }
    }
}

TEST(LocalRace, SlowMotionChangesTheDurationAlone) {
    const Played normal = play(run());
    const Played slow = play(run(), {16ms}, 0.5);
    EXPECT_EQ(slow.hashes, normal.hashes);
    EXPECT_NEAR(Moment(slow.duration - LocalRace::countdown).count(), 2 * normal.replay.inputs.length().count(), 3);
}

TEST(LocalRace, AJumpShowsInTheNextFrameAndRisesBetweenTicks) {
    LocalRace race({.mode = &run()});
    race.advance(2s, nothing);
    float height = race.view().figures.at(0).axes[0];
    for (int frame = 0; frame < 12; ++frame) {
        race.advance(4ms, [](const sim::Racer&) { return Buttons(Button::Up); });
        const RaceView& view = race.view();
        EXPECT_GT(view.figures[0].axes[0], height) << frame;
        height = view.figures[0].axes[0];
        EXPECT_EQ(view.cues.has(sim::Cue::Jump), frame == 0);
    }
}

TEST(LocalRace, AGhostRunsAbreastOfThePlayerAndTakesItsPlaceByScore) {
    const replay::Replay best = play(run()).replay;
    LocalRace race({.mode = &run(), .seed = best.seed, .name = "Bob", .ghost = best});
    race.advance(2s, nothing);
    EXPECT_EQ(race.view().figures.at(1).kind, FigureKind::Ghost);
    EXPECT_EQ(race.view().figures[1].tick, race.view().figures[0].tick);

    race.advance(20min, nothing);
    const RaceView& view = race.view();
    EXPECT_TRUE(view.figures[0].ended && view.figures[1].ended);
    EXPECT_EQ(view.figures[1].score, best.score);
    EXPECT_EQ(view.figures[0].place, 2);
}

TEST(LocalRace, AGhostOfAnotherCourseIsNotShown) {
    LocalRace race({.mode = &run(), .seed = Seed{8}, .ghost = play(run()).replay});
    EXPECT_EQ(race.view().figures.size(), 1U);
}

TEST(Seeds, OnlyAWholeNumberBelowTheLimitIsASeed) {
    EXPECT_EQ(parseSeed(" 42 "), Seed{42});
    for (const char* typed : {"", " ", "-1", "4 2", "1.5", "seven", "9007199254740992"}) {
        EXPECT_THROW(static_cast<void>(parseSeed(typed)), std::invalid_argument) << typed;
    }
}

TEST(Playback, SeekingAndSteppingEitherWayReachTheStatesOfTheRun) {
    for (const sim::Mode* mode : sim::modes()) {
        const Played played = play(*mode);
        Playback playback(played.replay);
        for (const int tick : {150, 20, 21, 0, 180}) {
            playback.seek(Ticks{tick});
            EXPECT_EQ(playback.view().ownRacer->hash(), played.hashes.at(tick));
            EXPECT_TRUE(playback.view().cues.empty());
        }
        playback.step(Ticks{-1});
        playback.advance(1s);
        EXPECT_EQ(playback.view().ownRacer->hash(), played.hashes.at(179));
    }
}

TEST(Playback, ItPlaysAtItsSpeedStopsAtTheEndAndThenStartsAgain) {
    const replay::Replay replay = play(run()).replay;
    Playback playback(replay);
    playback.setSpeed(2);
    playback.advance(1s);
    EXPECT_EQ(playback.tick(), Ticks{120});

    playback.advance(1h);
    EXPECT_TRUE(playback.paused());
    EXPECT_EQ(playback.view().figures.at(0).score, replay.score);
    playback.togglePause();
    EXPECT_EQ(playback.tick(), Ticks{0});
}

TEST(ReplayShelf, ItKeepsOnlyTheNewestRunsAndLeavesOtherFilesAlone) {
    const test::TempFolder folder;
    platform::writeFile(folder / "recent-favourite.replay", "mine");
    const ReplayShelf shelf(folder.path());
    replay::Replay replay = play(run()).replay;
    for (std::size_t number = 1; number <= ReplayShelf::capacity + 2; ++number) {
        replay.name = std::to_string(number);
        shelf.add(replay);
    }
    ASSERT_EQ(shelf.files().size(), ReplayShelf::capacity);
    EXPECT_EQ(replay::load(shelf.files().front()), replay);
    EXPECT_EQ(replay::load(shelf.files().back()).name, "3");
    EXPECT_EQ(test::contentOf(folder / "recent-favourite.replay"), "mine");
}

TEST(CupCsv, NamesStayTextAndNoEarlierTableIsOverwritten) {
    const wire::Cup cup{2, {{"=1+1", {}, 1, 4, {2, 2}}, {"É, \"x\"", {}, 2, 1, {1}}}};
    const test::TempFolder folder;
    EXPECT_EQ(saveCup({}, folder.path()), folder / "cup-1.csv");
    EXPECT_EQ(test::contentOf(saveCup(cup, folder.path())), "\xEF\xBB\xBFplace,name,points,race 1,race 2\r\n"
                                                            "1,\"'=1+1\",4,2,2\r\n"
                                                            "2,\"É, \"\"x\"\"\",1,1,0\r\n");
    EXPECT_TRUE(exists(folder / "cup-2.csv"));
}

} // namespace
} // namespace stampede::client

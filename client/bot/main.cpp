#include "client/bot/bot.hpp"
#include "client/bot/check.hpp"
#include "common/platform/platform.hpp"

#include <algorithm>
#include <deque>
#include <iostream>
#include <thread>

namespace stampede::bot {
namespace {

using Clock = std::chrono::steady_clock;

/// Handshakes share the thread with racers who are already running.
constexpr std::ptrdiff_t mostConnectingAtOnce = 48;

/// Where client `index` goes. Rooms without a code of the user's get `stem` and a number.
wire::Join joinFor(const Options& options, int index, const std::string& stem) {
    wire::Join join{.settings = {.mode = std::string(options.mode->name)}, .spectator = index >= options.racers};
    if (options.daily) {
        join.kind = wire::RoomKind::Daily;
    } else if (!options.invite.room.empty() || options.roomSize || options.seed) {
        int size = options.roomSize.value_or(std::min<int>(options.racers, wire::maxRacers));
        join.kind = wire::RoomKind::Private;
        join.code = options.invite.room;
        if (join.code.empty()) {
            const int room = index % options.racers / size;
            join.code = stem + std::to_string(room);
            size = std::min(size, options.racers - room * size);
        }
        join.settings.seed = options.seed;
        join.settings.waitForRacers = static_cast<std::uint8_t>(size);
    }
    return join;
}

void race(const Options& options) {
    client::Network network;
    const Report report(options.json);
    const std::string stem = randomWord(5);
    Totals totals;
    std::deque<Bot> bots;
    std::optional<client::Time> racingSince;

    const client::Time origin = Clock::now();
    const int clients = options.racers + options.spectators;
    const auto allRacers = [&](bool (Bot::*holds)() const) {
        return std::ssize(bots) == clients &&
               std::all_of(bots.begin(), bots.begin() + options.racers, std::mem_fn(holds));
    };
    while (!allRacers(&Bot::done)) {
        // Like the game, it wakes once a frame and not once a datagram.
        using Frames = std::chrono::duration<std::int64_t, Ticks::period>;
        const Frames frame = std::chrono::floor<Frames>(Clock::now() - origin) + Frames{1};
        std::this_thread::sleep_until(origin + std::chrono::ceil<Clock::duration>(frame));
        network.poll(std::chrono::milliseconds{50});

        for (auto free = mostConnectingAtOnce - std::ranges::count_if(bots, &Bot::connecting);
             free > 0 && std::ssize(bots) < clients; --free) {
            const auto index = static_cast<int>(bots.size());
            bots.emplace_back(network, options, index, joinFor(options, index, stem));
        }
        const client::Time now = Clock::now();
        const bool timeIsUp = options.seconds && racingSince && now - *racingSince >= *options.seconds;
        for (Bot& bot : bots) {
            if (timeIsUp) {
                bot.stop();
            }
            bot.update(now, report, totals);
        }
        if (!racingSince && allRacers(&Bot::hasStarted)) {
            racingSince = now;
            report.racing(options.racers);
        }
    }
    report.summary(options.racers, totals);
}

} // namespace
} // namespace stampede::bot

int main(int argc, char** argv) {
    using namespace stampede::bot;
    try {
        const std::variant<Options, int> parsed = parseOptions(argc, argv);
        if (const int* exitCode = std::get_if<int>(&parsed)) {
            return *exitCode;
        }
        const auto& options = std::get<Options>(parsed);
        if (options.check) {
            return checkServer(options) ? EXIT_SUCCESS : EXIT_FAILURE;
        }
        stampede::platform::raiseDescriptorLimit();
        race(options);
        return EXIT_SUCCESS;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return EXIT_FAILURE;
    }
}

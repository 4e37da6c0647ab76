// Replay files, as they come and with their checksum put right, which the fuzzer could never do by itself.

#include "common/pilot/pilot.hpp"
#include "common/replay/replay.hpp"
#include "tests/fuzz/target.hpp"

#include <openssl/sha.h>

#include <algorithm>
#include <optional>

namespace stampede::fuzz {
namespace {

constexpr std::size_t checksumBytes = 8;

void open(ByteView file) {
    std::optional<replay::Replay> run;
    try {
        run = replay::decode(file);
        replay::verify(*run);
    } catch (const replay::BadReplay& refusal) {
        require(*refusal.what() != '\0');
    }
    require(!run || replay::decode(replay::encode(*run)) == *run);
}

void feed(ByteView input) {
    open(input);
    if (input.size() > checksumBytes) {
        Bytes file = copyOf(input);
        std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
        SHA256(file.data(), file.size() - checksumBytes, digest.data());
        std::copy_n(digest.begin(), checksumBytes, file.end() - checksumBytes);
        open(file);
    }
}

std::vector<Bytes> seeds() {
    std::vector<Bytes> files;
    for (const sim::Mode* mode : sim::modes()) {
        replay::Replay run{.mode = mode, .seed = Seed{7}, .name = "Zoë"};
        const auto course = mode->makeCourse(run.seed);
        const auto racer = course->makeRacer();
        const auto pilot = pilot::makePilot(*course, pilot::maxSkill, 1);
        while (!racer->progress().ended() && run.inputs.length() < Ticks{1200}) {
            const Buttons buttons = pilot->decide(*racer);
            racer->step(buttons);
            run.inputs.append(buttons);
        }
        run.score = racer->progress().score;
        files.push_back(replay::encode(run));
    }
    return files;
}

} // namespace

const Target replays{"replays", feed, seeds};

} // namespace stampede::fuzz

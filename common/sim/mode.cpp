#include "common/sim/mode.hpp"

#include "common/sim/bricks/course.hpp"
#include "common/sim/glide/course.hpp"
#include "common/sim/run/course.hpp"

#include <string>

namespace stampede::sim {
namespace {

constexpr std::array allModes{&run::mode, &glide::mode, &bricks::mode};

std::string refusal(std::string_view name) {
    // The name may come from a file or the network, and the message may go to a terminal or a log.
    constexpr std::size_t longestShown = 24;
    std::string text = "There is no mode called \"";
    for (const char letter : name.substr(0, longestShown)) {
        text += letter >= ' ' && letter <= '~' ? letter : '?';
    }
    text += name.size() > longestShown ? "...\": choose " : "\": choose ";
    for (const Mode* mode : allModes) {
        if (mode != allModes.front()) {
            text += mode == allModes.back() ? " or " : ", ";
        }
        text += mode->name;
    }
    return text + ".";
}

char lowerCase(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

} // namespace

UnknownMode::UnknownMode(std::string_view name) : std::runtime_error(refusal(name)) {}

std::span<const Mode* const> modes() {
    return allModes;
}

const Mode& findMode(std::string_view name) {
    for (const Mode* mode : allModes) {
        if (std::ranges::equal(name, mode->name, {}, lowerCase)) {
            return *mode;
        }
    }
    throw UnknownMode(name);
}

} // namespace stampede::sim

#pragma once

// How the pages write numbers and times.

#include "server/store/calendar.hpp"

namespace stampede::web {

/// 12,345
[[nodiscard]] inline std::string grouped(std::uint64_t number) {
    return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

/// "1 player", "2 players"
[[nodiscard]] inline std::string counted(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

/// 2 Jan 2027
[[nodiscard]] inline std::string dateText(WallTime time) {
    const std::tm utc = store::inUtc(time);
    return fmt::format("{} {:%b %Y}", utc.tm_mday, utc);
}

/// 2 Jan 2027, 15:04 UTC
[[nodiscard]] inline std::string timeText(WallTime time) {
    return fmt::format("{}, {:%H:%M} UTC", dateText(time), store::inUtc(time));
}

/// 1:05
[[nodiscard]] inline std::string durationText(Ticks ticks) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(ticks).count();
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

} // namespace stampede::web

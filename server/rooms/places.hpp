#pragma once

#include <algorithm>
#include <cstdint>
#include <ranges>

namespace stampede::rooms {

/// The one rule for places, in races and in cups: one more than the number of those who have more.
template <std::ranges::range Field, typename Value, typename Measure>
[[nodiscard]] std::uint8_t placeAmong(const Field& field, Value value, Measure measure) {
    const auto ahead = std::ranges::count_if(field, [&](Value other) { return other > value; }, measure);
    return static_cast<std::uint8_t>(std::min<std::ptrdiff_t>(ahead + 1, UINT8_MAX));
}

} // namespace stampede::rooms

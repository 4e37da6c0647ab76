#pragma once

#include "common/sim/flags.hpp"

#include <cstdint>

namespace stampede {

enum class Button : std::uint8_t { Up, Down, Left, Right };

/// What a player holds during one tick: the only input that a run has.
using Buttons = Flags<Button>;

inline constexpr int buttonBits = 4;

} // namespace stampede

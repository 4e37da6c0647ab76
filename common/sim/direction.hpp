#pragma once

#include "common/sim/buttons.hpp"

namespace stampede::sim {

/// -1, 0 or 1 along one axis. Opposite buttons cancel out.
[[nodiscard]] constexpr int direction(Buttons held, Button back, Button forward) {
    return (held.has(forward) ? 1 : 0) - (held.has(back) ? 1 : 0);
}

} // namespace stampede::sim

#pragma once

// A real client session against a server that says anything, in any order, while the player presses things.

#include "client/view/race_view.hpp"
#include "tests/fuzz/target.hpp"

#include <functional>

namespace stampede::fuzz {

using Draw = std::function<void(const client::RaceView&)>;

/// Calls `draw` for each frame that shows a race.
void playVisit(ByteView input, Draw draw);
[[nodiscard]] std::vector<Bytes> visitSeeds();

} // namespace stampede::fuzz

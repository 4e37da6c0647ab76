#pragma once

#include "server/web/paths.hpp"
#include "server/web/sources.hpp"

namespace stampede::web {

/// Answers a path below /api. Throws store::Refused.
[[nodiscard]] Response serveApi(Sources& sources, Segments path, const Request& request);

[[nodiscard]] Response apiError(unsigned status, const std::string& reason);

/// What a browser saves a run's replay as.
[[nodiscard]] std::string replayFileName(const RunId& run);

} // namespace stampede::web

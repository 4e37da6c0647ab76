#pragma once

#include "server/web/paths.hpp"
#include "server/web/sources.hpp"

namespace stampede::web {

/// Answers a path that is for people. Throws store::Refused.
[[nodiscard]] Response servePage(Sources& sources, Segments path, const Request& request);

[[nodiscard]] Response errorPage(unsigned status, const std::string& reason);

} // namespace stampede::web

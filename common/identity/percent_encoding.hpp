#pragma once

#include <string>
#include <string_view>

namespace stampede {

/// Any text as one part of a link, with every byte but ASCII letters and digits escaped.
[[nodiscard]] std::string percentEncode(std::string_view text);

} // namespace stampede

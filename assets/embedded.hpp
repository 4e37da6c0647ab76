#pragma once

#include <string_view>

namespace stampede::assets {

/// The bytes of a file that the build put into the executable, by its name. Throws std::out_of_range.
[[nodiscard]] std::string_view embedded(std::string_view name);

} // namespace stampede::assets

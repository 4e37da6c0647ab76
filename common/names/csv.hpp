#pragma once

#include <string>
#include <string_view>

namespace stampede {

/// The text as one quoted CSV field. Text that a spreadsheet would run as a formula gets an apostrophe in front.
[[nodiscard]] std::string csvField(std::string_view text);

} // namespace stampede

#pragma once

#include <optional>
#include <string_view>

namespace stampede::web {

/// A template, style sheet or picture that the build put into the server, by its file's name.
[[nodiscard]] std::optional<std::string_view> findAsset(std::string_view name);

} // namespace stampede::web

#pragma once

#include <string>
#include <string_view>

namespace stampede::wire {

/// The most that a client keeps of a name, a mode or a room code, and of a sentence or a cursor.
inline constexpr std::size_t maxWordBytes = 64;
inline constexpr std::size_t maxSentenceBytes = 1024;

/// The text as one line of valid UTF-8, which cannot drive a terminal: each control character or broken sequence
/// becomes a question mark. It is cut between characters.
[[nodiscard]] std::string fitToShow(std::string_view text, std::size_t maxBytes);

} // namespace stampede::wire

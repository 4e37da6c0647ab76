#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace stampede {

inline constexpr std::size_t maxNameCharacters = 16;
inline constexpr std::size_t maxNameBytes = 64;

/// Its message tells the player what is wrong with the name.
class BadName : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A player's name that is fit to show.
class Name {
public:
    /// Trims and normalises what was typed. Throws BadName.
    explicit Name(std::string_view typed);

    [[nodiscard]] const std::string& text() const { return m_text; }

    /// Two names can pass for each other if their folded keys are equal, or their shape keys are.
    [[nodiscard]] const std::string& foldedKey() const { return m_foldedKey; }
    [[nodiscard]] const std::string& shapeKey() const { return m_shapeKey; }

    /// This name with a number at its end, shortened to make room for it.
    [[nodiscard]] Name withNumber(unsigned number) const;

private:
    std::string m_text;
    std::string m_foldedKey;
    std::string m_shapeKey;
};

} // namespace stampede

#include "common/names/csv.hpp"

#include <algorithm>
#include <array>

namespace stampede {

std::string csvField(std::string_view text) {
    // Spreadsheets in East Asian locales take the full-width signs for formulas too.
    static constexpr std::array<std::string_view, 11> formulaStarts{"=",  "+",      "-",      "@",      "\t",    "\r",
                                                                    "\n", "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"};
    const std::string_view content = text.substr(std::min(text.find_first_not_of(' '), text.size()));

    std::string field = "\"";
    if (std::ranges::any_of(formulaStarts, [&](std::string_view start) { return content.starts_with(start); })) {
        field += '\'';
    }
    for (const char c : text) {
        field.append(c == '"' ? 2 : 1, c);
    }
    return field + '"';
}

} // namespace stampede

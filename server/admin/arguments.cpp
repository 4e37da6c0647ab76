#include "server/admin/arguments.hpp"

#include "common/identity/invite.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace stampede::admin {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t maxMessageBytes = 200;
constexpr std::chrono::years longestDuration{100};

constexpr std::array<std::pair<std::string_view, std::chrono::seconds>, 5> units{
    {{"seconds", 1s}, {"minutes", 1min}, {"hours", 1h}, {"days", 24h}, {"weeks", 7 * 24h}}};

} // namespace

std::optional<std::string> asIpAddress(std::string_view text) {
    ServerAddress address;
    try {
        address = parseAddress(text, 0);
    } catch (const std::invalid_argument&) {
        return std::nullopt;
    }
    in6_addr bytes{};
    const int family = address.host.find(':') == std::string::npos ? AF_INET : AF_INET6;
    if (address.port != 0 || ::inet_pton(family, address.host.c_str(), &bytes) != 1) {
        return std::nullopt;
    }
    std::array<char, INET6_ADDRSTRLEN> spelling{};
    if (family == AF_INET6 && IN6_IS_ADDR_V4MAPPED(&bytes)) {
        return ::inet_ntop(AF_INET, &bytes.s6_addr[12], spelling.data(), spelling.size());
    }
    return ::inet_ntop(family, &bytes, spelling.data(), spelling.size());
}

std::string parseIpAddress(std::string_view text) {
    if (const auto address = asIpAddress(text)) {
        return *address;
    }
    throw std::invalid_argument(fmt::format("{:?} is not an IP address, such as 127.0.0.1 or ::1.", text));
}

std::chrono::seconds parseDuration(std::string_view text) {
    std::uint32_t count = 0;
    std::string_view unit(std::from_chars(text.data(), text.data() + text.size(), count).ptr,
                          text.data() + text.size());
    unit.remove_prefix(unit.starts_with(' ') ? 1 : 0);
    for (const auto& [name, length] : units) {
        if (count > 0 && !unit.empty() && name.starts_with(unit) && count * length <= longestDuration) {
            return count * length;
        }
    }
    throw std::invalid_argument(fmt::format("{:?} is not a length of time, such as 30m, 12h, 7d or 2w.", text));
}

std::string parseMessage(std::string_view text) {
    if (text.empty() || text.size() > maxMessageBytes ||
        std::ranges::any_of(text, [](unsigned char c) { return c < ' '; })) {
        throw std::invalid_argument(fmt::format("A message to players is one line of 1 to {} bytes.", maxMessageBytes));
    }
    return std::string(text);
}

} // namespace stampede::admin

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace stampede::test {

/// A port that is free for TCP and UDP, and that no other test is given while this process lives.
[[nodiscard]] std::uint16_t freePort();

struct HttpResponse {
    /// 0 if nothing answered.
    int status = 0;
    /// By names in lower case.
    std::map<std::string, std::string> headers;
    std::string body;
};

/// Sends a request to that loopback port, with the path exactly as given. It is a GET unless the options, which are
/// curl's, say otherwise: {"--header", "Cookie: a=b"}, {"--data", "password=x"}, {"--user", ":secret"}.
[[nodiscard]] HttpResponse httpRequest(std::uint16_t port, const std::string& path,
                                       const std::vector<std::string>& curlOptions = {});

} // namespace stampede::test

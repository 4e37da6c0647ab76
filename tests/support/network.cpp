#include "tests/support/network.hpp"

#include "tests/support/process.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <sstream>

namespace stampede::test {
namespace {

using platform::Descriptor;

// Below the ports that the system hands to outgoing connections, so none of those can take one meanwhile.
constexpr int firstPort = 20'000;
constexpr int portCount = 10'000;

template <typename Address>
Descriptor bound(int family, int type, const Address& address) {
    Descriptor socket(::socket(family, type | SOCK_CLOEXEC, 0));
    if (::bind(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        return Descriptor();
    }
    return socket;
}

/// Only one process can hold an abstract socket name, and it is freed when that process ends.
Descriptor reserve(std::uint16_t port) {
    sockaddr_un name{.sun_family = AF_UNIX};
    std::ranges::copy("stampede-test-port-" + std::to_string(port), &name.sun_path[1]);
    return bound(AF_UNIX, SOCK_STREAM, name);
}

bool isFree(std::uint16_t port) {
    const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    return bound(AF_INET, SOCK_STREAM, address) && bound(AF_INET, SOCK_DGRAM, address);
}

HttpResponse parseResponse(const std::string& text) {
    const std::size_t headEnd = text.find("\r\n\r\n");
    if (headEnd == std::string::npos) {
        return {};
    }
    HttpResponse response{.body = text.substr(headEnd + 4)};
    std::istringstream head(text.substr(0, headEnd));
    std::string name;
    std::string value;
    head >> name >> response.status;
    std::getline(head, value);
    while (std::getline(head >> std::ws, name, ':') && std::getline(head >> std::ws, value, '\r')) {
        std::ranges::transform(name, name.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
        response.headers[name] = value;
    }
    return response;
}

} // namespace

std::uint16_t freePort() {
    static std::mutex mutex;
    static std::vector<Descriptor> reservations;
    const std::lock_guard lock(mutex);
    for (int i = 0; i < portCount; ++i) {
        const auto port = static_cast<std::uint16_t>(firstPort + (::getpid() % portCount * 7 + i) % portCount);
        if (Descriptor reservation = reserve(port); reservation && isFree(port)) {
            reservations.push_back(std::move(reservation));
            return port;
        }
    }
    throw std::runtime_error("No port is free.");
}

HttpResponse httpRequest(std::uint16_t port, const std::string& path, const std::vector<std::string>& curlOptions) {
    const std::string url = "http://127.0.0.1:" + std::to_string(port) + path;
    const Arguments curl{"curl",         "--disable", "--silent", "--include", "--globoff",
                         "--path-as-is", "--noproxy", "*",        url};
    return parseResponse(runToEnd(joined(curl, curlOptions)).output);
}

} // namespace stampede::test

#include "tests/crowd/sockets.hpp"

#include "common/platform/platform.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>

namespace stampede::test {
namespace {

using platform::Descriptor;

Descriptor connectTo(std::uint16_t port, int type) {
    const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    Descriptor socket(::socket(AF_INET, type | SOCK_CLOEXEC, 0));
    if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        return Descriptor();
    }
    return socket;
}

bool isConnectedByTcp(int socket, std::uint16_t port) {
    int type = 0;
    socklen_t typeSize = sizeof type;
    sockaddr_in peer{};
    socklen_t peerSize = sizeof peer;
    return ::getsockopt(socket, SOL_SOCKET, SO_TYPE, &type, &typeSize) == 0 && type == SOCK_STREAM &&
           ::getpeername(socket, reinterpret_cast<sockaddr*>(&peer), &peerSize) == 0 && peer.sin_family == AF_INET &&
           peer.sin_port == htons(port);
}

} // namespace

Descriptor connectAndSay(std::uint16_t port, std::string_view words) {
    Descriptor socket = connectTo(port, SOCK_STREAM);
    ::send(socket.get(), words.data(), words.size(), MSG_NOSIGNAL);
    return socket;
}

std::vector<Descriptor> stalledConnections(std::uint16_t port, std::size_t count, std::string_view words) {
    platform::raiseDescriptorLimit();
    std::vector<Descriptor> sockets;
    while (sockets.size() < count) {
        if (!sockets.emplace_back(connectAndSay(port, words))) {
            throw std::runtime_error("Could not open " + std::to_string(count) + " connections.");
        }
    }
    return sockets;
}

bool closedByPeer(const Descriptor& socket) {
    std::array<char, 4096> discarded{};
    ssize_t size = 1;
    while (size > 0) {
        size = ::recv(socket.get(), discarded.data(), discarded.size(), MSG_DONTWAIT);
    }
    return size == 0 || errno != EAGAIN;
}

Descriptor udpSocketTo(std::uint16_t port) {
    return connectTo(port, SOCK_DGRAM);
}

std::vector<int> connectionsTo(std::uint16_t port) {
    std::vector<int> connections;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
        if (const int descriptor = std::stoi(entry.path().filename()); isConnectedByTcp(descriptor, port)) {
            connections.push_back(descriptor);
        }
    }
    return connections;
}

} // namespace stampede::test

#include "server/admin/socket.hpp"

#include "common/bytes/archive.hpp"
#include "common/platform/access.hpp"

#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <future>
#include <list>

namespace stampede::admin {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using platform::Descriptor;

constexpr std::size_t maxRequestBytes = 65'536;
constexpr std::size_t maxRequestsAtOnce = 16;

[[noreturn]] void fail(const fs::path& socket) {
    const std::string cause = std::generic_category().message(errno);
    throw std::runtime_error(fmt::format("Cannot open the socket {}: {}.", socket.string(), cause));
}

/// A socket's path may have only 107 bytes, so this names it through a descriptor of its folder.
class Address {
public:
    explicit Address(const fs::path& file) : m_folder(::open(file.parent_path().c_str(), O_PATH | O_CLOEXEC)) {
        fmt::format_to_n(m_address.sun_path, sizeof m_address.sun_path - 1, "/proc/self/fd/{}/{}", m_folder.get(),
                         file.filename().string());
    }

    [[nodiscard]] const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&m_address); }

private:
    Descriptor m_folder;
    sockaddr_un m_address{.sun_family = AF_UNIX};
};

void limitWaits(const Descriptor& socket, std::chrono::seconds limit) {
    const timeval time{.tv_sec = limit.count()};
    ::setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &time, sizeof time);
    ::setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &time, sizeof time);
}

/// A failure shows at the other end, as a message that ends early.
void send(const Descriptor& socket, const auto&... fields) {
    Bytes bytes;
    ByteWriter{bytes}(fields...);
    for (ByteView rest = bytes; !rest.empty();) {
        const ssize_t sent = ::send(socket.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            break;
        }
        rest = rest.subspan(std::max<ssize_t>(sent, 0));
    }
    ::shutdown(socket.get(), SHUT_WR);
}

/// Throws MalformedData if the message does not arrive whole and in time.
void receive(const Descriptor& socket, std::size_t maxBytes, auto&... fields) {
    Bytes bytes;
    std::array<std::uint8_t, 16'384> block{};
    while (bytes.size() < maxBytes) {
        const ssize_t size = ::recv(socket.get(), block.data(), block.size(), 0);
        if (size == 0 || (size < 0 && errno != EINTR)) {
            break;
        }
        bytes.insert(bytes.end(), block.begin(), block.begin() + std::max<ssize_t>(size, 0));
    }
    ByteReader{bytes}(fields...);
}

void answer(Descriptor&& accepted, const Socket::Handler& handler, const std::stop_token& stop) {
    // Moved here so that it closes on return, and not when the future is collected.
    const Descriptor connection = std::move(accepted);
    limitWaits(connection, usualTimeAllowed);
    const std::stop_callback hangUp(stop, [&] { ::shutdown(connection.get(), SHUT_RDWR); });
    try {
        Request request;
        receive(connection, maxRequestBytes, request.command, request.arguments);
        send(connection, true, handler(request, stop));
    } catch (const MalformedData&) {
        send(connection, false, fmt::format("The command is damaged, or longer than {} bytes.", maxRequestBytes));
    } catch (const std::exception& error) {
        send(connection, false, std::string(error.what()));
    }
}

} // namespace

Socket::Socket(fs::path file, Handler handler)
    : m_file(std::move(file)), m_handler(std::move(handler)),
      m_listener(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    std::error_code ignored;
    fs::remove(m_file, ignored);
    // Nobody can connect until it listens, and by then it is its owner's alone.
    if (::bind(m_listener.get(), Address(m_file).get(), sizeof(sockaddr_un)) != 0 ||
        ::chmod(m_file.c_str(), 0600) != 0 || ::listen(m_listener.get(), SOMAXCONN) != 0) {
        fail(m_file);
    }
    m_thread = std::jthread([this](const std::stop_token& stop) { acceptUntil(stop); });
}

Socket::~Socket() {
    std::error_code ignored;
    fs::remove(m_file, ignored);
}

void Socket::acceptUntil(const std::stop_token& stop) const {
    const std::stop_callback wake(stop, [&] { ::shutdown(m_listener.get(), SHUT_RDWR); });
    std::list<std::future<void>> running;
    while (!stop.stop_requested()) {
        Descriptor connection(::accept4(m_listener.get(), nullptr, nullptr, SOCK_CLOEXEC));
        running.remove_if([](const auto& request) { return request.wait_for(0s) == std::future_status::ready; });
        if (!connection) {
            // With no descriptor to spare, trying again at once would spin.
            std::this_thread::sleep_for(20ms);
        } else if (running.size() >= maxRequestsAtOnce) {
            send(connection, false, std::string("The server is busy with other commands: try again."));
        } else {
            running.push_back(
                std::async(std::launch::async, answer, std::move(connection), std::cref(m_handler), stop));
        }
    }
}

std::optional<Answer> ask(const fs::path& socket, const Request& request, std::chrono::seconds timeAllowed) {
    platform::requireAccess(socket.parent_path(), platform::Access::Read);
    platform::requireAccess(socket, platform::Access::Write);
    const Descriptor connection(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    limitWaits(connection, timeAllowed);
    if (const Address address(socket); ::connect(connection.get(), address.get(), sizeof(sockaddr_un)) != 0) {
        if (errno == ENOENT || errno == ECONNREFUSED) {
            return std::nullopt;
        }
        fail(socket);
    }
    send(connection, request.command, request.arguments);
    try {
        Answer given;
        receive(connection, std::numeric_limits<std::size_t>::max(), given.succeeded, given.text);
        return given;
    } catch (const MalformedData&) {
        throw std::runtime_error(
            fmt::format("The server stopped, or did not answer within {} s: look at its log.", timeAllowed.count()));
    }
}

} // namespace stampede::admin

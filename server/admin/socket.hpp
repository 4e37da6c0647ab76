#pragma once

// The host's commands travel over a Unix socket in the data folder, which only the server's own user can open.
// A connection carries one request and one answer, each ended by closing that direction.

#include "common/platform/descriptor.hpp"

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <thread>

namespace stampede::admin {

inline constexpr std::chrono::seconds usualTimeAllowed{60};

struct Request {
    std::string command;
    /// By the parameter's name: "PLAYER", "--reason".
    std::map<std::string, std::string, std::less<>> arguments;
};

struct Answer {
    bool succeeded = false;
    std::string text;
};

/// The server's end. Each request has a thread, so a slow one never holds up a health check.
class Socket {
public:
    /// Returns the answer's text, or throws with the reason. One that waits must watch the token.
    using Handler = std::function<std::string(const Request&, const std::stop_token&)>;

    /// Replaces any socket of that name, so the caller must have claimed the folder.
    /// Throws std::runtime_error with a sentence for the host.
    Socket(std::filesystem::path file, Handler handler);
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket();

private:
    void acceptUntil(const std::stop_token& stop) const;

    std::filesystem::path m_file;
    Handler m_handler;
    platform::Descriptor m_listener;
    std::jthread m_thread;
};

/// Empty if no server listens there. Throws std::runtime_error if it cannot be asked, or takes too long.
[[nodiscard]] std::optional<Answer> ask(const std::filesystem::path& socket, const Request& request,
                                        std::chrono::seconds timeAllowed = usualTimeAllowed);

} // namespace stampede::admin

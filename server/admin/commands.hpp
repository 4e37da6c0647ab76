#pragma once

#include "common/identity/invite.hpp"
#include "server/admin/socket.hpp"

#include <nlohmann/json_fwd.hpp>

#include <vector>

namespace stampede::net {
class GameServer;
}

namespace stampede::store {
class Service;
struct Ban;
} // namespace stampede::store

namespace stampede::admin {

/// The server that commands act on.
struct Subject {
    net::GameServer& game;
    store::Service& store;
    Invite invite;
    bool onPostgres = false;
    std::chrono::steady_clock::time_point startedAt = std::chrono::steady_clock::now();

    /// Why it takes no players or stores no runs, or empty. It does not wait.
    [[nodiscard]] std::string problem() const;
};

/// One command being carried out.
struct Call {
    const Subject& server;
    const Request& request;
    std::stop_token stop;

    [[nodiscard]] bool has(std::string_view parameter) const { return request.arguments.contains(parameter); }
    [[nodiscard]] const std::string& operator[](const std::string& parameter) const {
        return request.arguments.at(parameter);
    }
};

/// What a command answers: a sentence, an object of facts, or an array of rows.
using Report = nlohmann::ordered_json;

struct Parameter {
    /// "PLAYER" is required and goes by position; "--reason" is optional.
    std::string_view name;
    std::string_view help;
    /// What --help calls an option's value, or nothing for a switch.
    std::string_view value;
};

struct Command {
    std::string_view name;
    std::string_view help;
    Report (*run)(const Call& call);
    std::vector<Parameter> parameters;
};

[[nodiscard]] const std::vector<Command>& commands();

/// Returns the text for the host, or throws with the reason.
[[nodiscard]] std::string carryOut(const Subject& server, const Request& request, const std::stop_token& stop);

/// How long the host's end should wait for that answer.
[[nodiscard]] std::chrono::seconds timeAllowed(const Request& request);

/// Ends the visits that the ban covers.
void enforce(net::GameServer& game, const store::Ban& ban);

} // namespace stampede::admin

#include "server/admin/reports.hpp"

#include "common/platform/version.hpp"
#include "server/net/game_server.hpp"
#include "server/store/await.hpp"
#include "server/store/service.hpp"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

namespace stampede::admin {
namespace {

// In the order of their enums.
constexpr std::array roleNames{"player", "guest", "bot", "guest bot"};
constexpr std::array roomKindNames{"quick play", "daily", "private"};

std::string toText(WallTime time) {
    return fmt::format("{:%FT%T}Z",
                       fmt::gmtime(std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count()));
}

Report orNull(const std::string& text) {
    return text.empty() ? Report() : Report(text);
}

} // namespace

Report showStatus(const Call& call) {
    const Subject& server = call.server;
    const net::Counters& counters = server.game.counters();
    const auto uptime = std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - server.startedAt);
    const std::string problem = server.problem();
    return {{"version", version()},
            {"health", problem.empty() ? "ok" : problem},
            {"uptime_seconds", uptime.count()},
            {"players", counters.players.load()},
            {"rooms", counters.rooms.load()},
            {"races", counters.races.load()},
            {"runs_ended", counters.runsEnded.load()},
            {"runs_waiting", server.store.metrics().spooledRuns},
            {"database", server.onPostgres ? "PostgreSQL" : "SQLite"},
            {"port", server.game.port()},
            {"key", toHex(*server.invite.key)}};
}

Report showHealth(const Call& call) {
    const std::string problem = call.server.problem();
    if (!call.server.game.alive()) {
        throw std::runtime_error(problem);
    }
    return problem.empty() ? "Alive." : "Alive. " + problem;
}

Report showInvite(const Call& call) {
    return toString(call.server.invite);
}

Report listPlayers(const Call& call) {
    const rooms::Overview overview = call.server.game.overview();
    std::map<wire::PlayerId, std::string> roomOf;
    for (const auto& room : overview.rooms) {
        for (const wire::PlayerId member : room.members) {
            roomOf[member] = room.code.empty() ? roomKindNames[fmt::underlying(room.kind)] : room.code;
        }
    }
    Report rows = Report::array();
    for (const auto& player : overview.players) {
        rows.push_back({{"name", player.name},
                        {"role", roleNames[fmt::underlying(player.role)]},
                        {"room", orNull(roomOf[player.id])},
                        {"connected", player.connected},
                        {"address", player.address},
                        {"key", toHex(player.key)}});
    }
    return rows;
}

Report listRooms(const Call& call) {
    Report rows = Report::array();
    for (const auto& room : call.server.game.overview().rooms) {
        rows.push_back({{"kind", roomKindNames[fmt::underlying(room.kind)]},
                        {"code", orNull(room.code)},
                        {"mode", room.mode},
                        {"players", room.members.size()},
                        {"races", room.races.size()}});
    }
    return rows;
}

Report listBans(const Call& call) {
    Report rows = Report::array();
    for (const auto& ban :
         store::await<std::vector<store::Ban>>([&](const auto& reply) { call.server.store.bans(reply); })) {
        const auto* key = std::get_if<Fingerprint>(&ban.target);
        rows.push_back({{"who", key != nullptr ? toHex(*key) : std::get<std::string>(ban.target)},
                        {"until", orNull(ban.until ? toText(*ban.until) : "")},
                        {"reason", orNull(ban.reason)}});
    }
    return rows;
}

Report exportPlayer(const Call& call) {
    const auto data = store::await<store::PlayerData>(
        [&](const auto& reply) { call.server.store.exportPlayer(call["PLAYER"], reply); });
    Report runs = Report::array();
    for (const auto& [run, replayFile] : data.runs) {
        runs.push_back({{"run_id", toHex(run.id)},
                        {"mode", run.mode},
                        {"seed", fmt::underlying(run.seed)},
                        {"ticks", run.ticks.count()},
                        {"score", run.score},
                        {"started_at", toText(run.startedAt)},
                        {"replay_hex", toHex(replayFile)}});
    }
    return {{"name", data.account.name},
            {"key", toHex(data.account.key)},
            {"created_at", toText(data.account.createdAt)},
            {"runs", std::move(runs)}};
}

} // namespace stampede::admin

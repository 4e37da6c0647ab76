#pragma once

#include "client/view/race_view.hpp"
#include "common/sim/input_log.hpp"
#include "common/wire/messages.hpp"

#include <functional>

namespace stampede::client {

using Time = std::chrono::steady_clock::time_point;

/// Gives the buttons for the local racer's next step. It is asked once per tick, in order.
using Steering = std::function<Buttons(const sim::Racer&)>;

enum class Transport : std::uint8_t { Tls, Udp };

struct LinkStatus {
    Transport transport = Transport::Tls;
    /// The round trip, once it has been measured.
    std::optional<std::chrono::milliseconds> ping;
    /// The share of recent datagrams from the server that never came, from 0 to 1.
    float loss = 0;
    /// The server has played ticks of this run without the player's buttons, or is about to.
    bool unfair = false;
};

/// What the client knows about one of its own runs when the server reports on it.
struct RunReport {
    wire::Result result;
    /// The client's own score, before any correction.
    Score predictedScore = 0;
    /// As at the end of the run.
    Transport transport = Transport::Tls;
    /// Enough for a replay.
    sim::InputLog inputs;
};

/// What an interface reacts to once. A run has several reports, of which only the last is complete().
using Event = std::variant<wire::Notice, wire::RaceStart, wire::RaceOver, RunReport, wire::Answer>;

struct Room {
    wire::RoomInfo info;
    /// One for each member.
    std::vector<wire::Activity> activities;
    /// The time left until a race starts without those who are not ready, if that wait has begun.
    std::optional<std::chrono::milliseconds> startsIn;
};

/// A player's side of a visit to one server. It has no sockets and no clock: messages and time come in, and
/// messages go out. Commands given while the connection is down wait for it.
class Session {
public:
    // ---- Commands ----

    void join(wire::Join join);
    void leave();
    /// Ends the run under way with the score reached.
    void retire();
    void setReady(bool ready);
    void configure(wire::RoomSettings settings);
    void removePlayer(wire::PlayerId player);
    /// Each is answered by an Answer event with the same id, also if the connection drops.
    wire::QueryId askBoard(BoardQuery query);
    wire::QueryId askPlayer(std::string name);
    wire::QueryId askReplay(const RunId& run);

    // ---- State ----

    [[nodiscard]] wire::PlayerId player() const;
    /// As the server shows it.
    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] const std::optional<Room>& room() const;
    [[nodiscard]] LinkStatus link() const;
    /// Whether the local racer is counting down or running.
    [[nodiscard]] bool racing() const;
    /// The race that is run or watched, as at the last update, or null. It stays after the race is over, with the
    /// final standings, until another starts or the room is left. Call it once per frame: it hands over the cues.
    [[nodiscard]] const RaceView* view();
    [[nodiscard]] std::vector<Event> takeEvents();
};

} // namespace stampede::client

#pragma once

// The input of a target that has state: a list of steps. A mark between steps, unlike a length before each, still
// holds after libFuzzer has inserted bytes or spliced two inputs.

#include "common/wire/codec.hpp"
#include "common/wire/datagrams.hpp"
#include "tests/fuzz/target.hpp"

#include <algorithm>

namespace stampede::fuzz {

/// `Action` is an enum that ends in Count.
template <typename Action>
class Script {
public:
    struct Step {
        Action action{};
        std::uint8_t number = 0;
        ByteView payload;
    };

    /// Calls `play` with each step of the input.
    template <typename Play>
    static void read(ByteView input, Play play) {
        while (!input.empty()) {
            const auto found = std::ranges::search(input, mark);
            if (const ByteView step(input.begin(), found.begin()); step.size() >= 2) {
                play(Step{static_cast<Action>(step[0] % static_cast<int>(Action::Count)), step[1], step.subspan(2)});
            }
            input = ByteView(found.end(), input.end());
        }
    }

    Script& add(Action action, int number = 0, ByteView payload = {}) {
        m_bytes.insert(m_bytes.end(), {static_cast<std::uint8_t>(action), static_cast<std::uint8_t>(number)});
        m_bytes.insert(m_bytes.end(), payload.begin(), payload.end());
        m_bytes.insert(m_bytes.end(), mark.begin(), mark.end());
        return *this;
    }

    [[nodiscard]] const Bytes& bytes() const { return m_bytes; }

private:
    static constexpr std::array<std::uint8_t, 3> mark{0xA5, '|', 0x5A};

    Bytes m_bytes;
};

[[nodiscard]] inline Bytes fromClient(const wire::ClientMessage& message) {
    return copyOf(wire::bodyOf(wire::encode(message)));
}

[[nodiscard]] inline Bytes fromServer(const wire::ServerMessage& message) {
    return copyOf(wire::bodyOf(wire::encode(message)));
}

[[nodiscard]] inline Bytes payloadOf(const wire::ClientDatagram& datagram) {
    wire::DatagramBuffer buffer;
    return copyOf(wire::encode(datagram, buffer));
}

[[nodiscard]] inline Bytes payloadOf(const wire::ServerDatagram& datagram) {
    wire::DatagramBuffer buffer;
    return copyOf(wire::encode(datagram, buffer));
}

/// As much of a payload as one sealed datagram holds.
[[nodiscard]] inline ByteView fitForSeal(ByteView payload) {
    constexpr std::size_t sealBytes = 24;
    return payload.first(std::min(payload.size(), wire::maxDatagramBytes - sealBytes));
}

} // namespace stampede::fuzz

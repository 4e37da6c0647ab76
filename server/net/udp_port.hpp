#pragma once

#include "common/platform/descriptor.hpp"
#include "server/gateway/wires.hpp"

#include <functional>

namespace stampede::net {

/// The UDP port, read and written in batches: a system call per datagram would cost a third more. It never waits.
class UdpPort {
public:
    using Handler = std::function<void(const gateway::Address& from, ByteView datagram)>;

    /// Throws std::system_error.
    explicit UdpPort(const gateway::Address& local);
    ~UdpPort();

    /// Hands over what has arrived, up to about `most`, and gives the count. One that is too long arrives empty.
    std::size_t receive(std::size_t most, const Handler& handler);
    /// It goes out when the batch is full, or on flush.
    void send(const gateway::Address& to, ByteView datagram);
    void flush();

    /// How many small datagrams the receive buffer that the system granted can hold.
    [[nodiscard]] std::size_t capacity() const { return m_capacity; }

private:
    struct Batch;

    platform::Descriptor m_socket;
    std::size_t m_capacity = 0;
    std::unique_ptr<Batch> m_in;
    std::unique_ptr<Batch> m_out;
    std::size_t m_waiting = 0;
};

} // namespace stampede::net

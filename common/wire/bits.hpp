#pragma once

// Fields of up to 56 bits, packed from the low bit of each byte up.

#include "common/bytes/bytes.hpp"

namespace stampede::wire {

class BitWriter {
public:
    /// The buffer must be large enough for all that is written.
    explicit BitWriter(std::span<std::uint8_t> buffer) : m_buffer(buffer) {}

    /// Writes the low `bits` of the value.
    void put(std::uint64_t value, int bits) {
        m_pending |= (value & ((std::uint64_t{1} << bits) - 1)) << m_pendingBits;
        for (m_pendingBits += bits; m_pendingBits >= 8; m_pendingBits -= 8) {
            m_buffer[m_size++] = static_cast<std::uint8_t>(m_pending);
            m_pending >>= 8U;
        }
    }

    void putFlag(bool flag) { put(flag ? 1 : 0, 1); }

    /// Pads with zeros to a whole byte, and gives the number of bytes written.
    std::size_t align() {
        put(0, (8 - m_pendingBits) % 8);
        return m_size;
    }

private:
    std::span<std::uint8_t> m_buffer;
    std::size_t m_size = 0;
    std::uint64_t m_pending = 0;
    int m_pendingBits = 0;
};

/// Past the end it reads zeros and stops being ok(), so a parser checks once, when it is done.
class BitReader {
public:
    explicit BitReader(ByteView bytes) : m_bytes(bytes) {}

    template <typename T>
    [[nodiscard]] T take(int bits) {
        for (; m_pendingBits < bits; m_pendingBits += 8, ++m_position) {
            m_pending |= (m_position < m_bytes.size() ? std::uint64_t{m_bytes[m_position]} : 0) << m_pendingBits;
        }
        const std::uint64_t value = m_pending & ((std::uint64_t{1} << bits) - 1);
        m_pending >>= bits;
        m_pendingBits -= bits;
        return static_cast<T>(value);
    }

    [[nodiscard]] bool takeFlag() { return take<int>(1) != 0; }

    [[nodiscard]] bool ok() const { return m_position <= m_bytes.size(); }
    /// The whole bytes that have not been touched.
    [[nodiscard]] ByteView rest() const { return ok() ? m_bytes.subspan(m_position) : ByteView{}; }

private:
    ByteView m_bytes;
    std::size_t m_position = 0;
    std::uint64_t m_pending = 0;
    int m_pendingBits = 0;
};

} // namespace stampede::wire

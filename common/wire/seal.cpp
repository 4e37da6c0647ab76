#include "common/wire/seal.hpp"

#include <openssl/evp.h>

#include <bit>
#include <limits>
#include <memory>
#include <stdexcept>

namespace stampede::wire {
namespace {

constexpr std::size_t senderBytes = sizeof(PlayerId);
constexpr std::size_t counterBytes = 4;
constexpr std::size_t tagBytes = 16;
constexpr std::uint32_t windowSize = 64;

enum class Direction : std::uint8_t { Open, Seal };

const EVP_CIPHER* algorithm() {
#if OPENSSL_VERSION_PREREQ(3, 1)
    return EVP_aes_128_gcm();
#else
    // OpenSSL 3.0 looks up parameters by name in most calls, which is over a third of the cost of a seal. A copy of the
    // algorithm runs the same cipher code without that.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    static const EVP_CIPHER* const copy = EVP_CIPHER_meth_dup(EVP_aes_128_gcm());
#pragma GCC diagnostic pop
    return copy;
#endif
}

/// One cipher per thread, keyed afresh for each datagram. That is quicker than a cipher per key, which is a kilobyte
/// that has left the cache by the time it is needed again.
EVP_CIPHER_CTX* threadCipher() {
    thread_local const auto cipher = [] {
        std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> made(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
        if (!made || EVP_EncryptInit_ex(made.get(), algorithm(), nullptr, nullptr, nullptr) != 1) {
            throw std::runtime_error("OpenSSL could not set up AES-128-GCM.");
        }
        return made;
    }();
    return cipher.get();
}

/// Runs the cipher over `text`, up to the tag. As the nonce, the header is authenticated too.
bool transform(EVP_CIPHER_CTX* cipher, const DatagramKey& key, Direction direction, ByteView header, ByteView text,
               std::uint8_t* out) {
    std::array<std::uint8_t, 12> nonce{};
    copyTo(nonce, header);
    int written = 0;
    return EVP_CipherInit_ex(cipher, nullptr, nullptr, key.data(), nonce.data(),
                             direction == Direction::Seal ? 1 : 0) == 1 &&
           EVP_CipherUpdate(cipher, out, &written, text.data(), static_cast<int>(text.size())) == 1;
}

bool finish(EVP_CIPHER_CTX* cipher) {
    // GCM holds nothing back, so this writes nothing.
    std::uint8_t unused = 0;
    int written = 0;
    return EVP_CipherFinal_ex(cipher, &unused, &written) == 1;
}

} // namespace

Seal Seal::forClient(const DatagramKeys& keys, PlayerId player) {
    return {keys.fromClient, keys.fromServer, player};
}

Seal Seal::forServer(const DatagramKeys& keys) {
    return {keys.fromServer, keys.fromClient, std::nullopt};
}

ByteView Seal::seal(ByteView payload, DatagramBuffer& buffer) {
    // A nonce must never repeat.
    if (m_lastSealed == std::numeric_limits<std::uint32_t>::max()) {
        return {};
    }
    const std::size_t headerBytes = (m_sender ? senderBytes : 0) + counterBytes;
    const auto datagram = std::span(buffer).first(headerBytes + payload.size() + tagBytes);
    const auto header = datagram.first(headerBytes);
    if (m_sender) {
        writeU32(header, static_cast<std::uint32_t>(*m_sender));
    }
    writeU32(header.last(counterBytes), ++m_lastSealed);
    EVP_CIPHER_CTX* cipher = threadCipher();
    const bool sealed =
        transform(cipher, m_sealing, Direction::Seal, header, payload, &datagram[headerBytes]) && finish(cipher) &&
        EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_GET_TAG, tagBytes, datagram.last(tagBytes).data()) == 1;
    return sealed ? datagram : ByteView{};
}

std::optional<Seal::Opened> Seal::open(ByteView datagram, DatagramBuffer& buffer) {
    const std::size_t headerBytes = (m_sender ? 0 : senderBytes) + counterBytes;
    if (datagram.size() <= headerBytes + tagBytes || datagram.size() > maxDatagramBytes) {
        return std::nullopt;
    }
    const ByteView header = datagram.first(headerBytes);
    const std::uint32_t counter = readU32(header.last(counterBytes));
    const bool newest = counter > m_newestOpened;
    const std::uint32_t distance = newest ? counter - m_newestOpened : m_newestOpened - counter;
    if (!newest && (distance >= windowSize || ((m_window >> distance) & 1U) != 0)) {
        return std::nullopt;
    }

    const ByteView text = datagram.subspan(headerBytes, datagram.size() - headerBytes - tagBytes);
    std::array<std::uint8_t, tagBytes> tag{};
    copyTo(tag, datagram.last(tagBytes));
    EVP_CIPHER_CTX* cipher = threadCipher();
    if (!transform(cipher, m_opening, Direction::Open, header, text, buffer.data()) ||
        EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_SET_TAG, tagBytes, tag.data()) != 1 || !finish(cipher)) {
        return std::nullopt;
    }

    if (newest) {
        m_window = (distance < windowSize ? m_window << distance : 0) | 1U;
        m_newestOpened = counter;
    } else {
        m_window |= std::uint64_t{1} << distance;
    }
    return Opened{ByteView(buffer).first(text.size()), newest};
}

float Seal::loss() const {
    return static_cast<float>(std::popcount(~m_window)) / windowSize;
}

} // namespace stampede::wire

#include "common/tls/stream.hpp"

#include <asio/steady_timer.hpp>
#include <asio/write.hpp>

#include <algorithm>
#include <utility>

namespace stampede::tls {
namespace {

constexpr std::string_view exporterLabel = "EXPORTER-stampede-datagrams";
constexpr std::size_t readBytes = 512;
constexpr std::chrono::seconds closingTime{2};
/// Small, so that on a slow link snapshots wait here, where a newer one replaces them, and not in the kernel.
constexpr int sendBufferBytes = 32 * 1024;
/// An honest peer's one certificate is a few hundred bytes.
constexpr long maxCertificateBytes = 4096;

wire::DatagramKeys exportKeys(SSL* ssl) {
    wire::DatagramKeys keys;
    std::array<std::uint8_t, 2 * sizeof(wire::DatagramKey)> bytes{};
    if (SSL_export_keying_material(ssl, bytes.data(), bytes.size(), exporterLabel.data(), exporterLabel.size(), nullptr,
                                   0, 0) != 1) {
        throw std::runtime_error("TLS gave no keys for datagrams.");
    }
    std::ranges::copy(std::span(bytes).first(keys.fromClient.size()), keys.fromClient.begin());
    std::ranges::copy(std::span(bytes).last(keys.fromServer.size()), keys.fromServer.begin());
    return keys;
}

Fingerprint peerKeyOf(SSL* ssl) {
    const X509* certificate = SSL_get0_peer_certificate(ssl);
    return fingerprintOf(certificate != nullptr ? X509_get0_pubkey(certificate) : nullptr);
}

class StreamChannel final : public Channel, public std::enable_shared_from_this<StreamChannel> {
public:
    StreamChannel(std::shared_ptr<Stream> stream, std::shared_ptr<void> token)
        : m_stream(std::move(stream)), m_token(std::move(token)), m_closingTimer(m_stream->get_executor()),
          m_peerKey(peerKeyOf(m_stream->native_handle())), m_keys(exportKeys(m_stream->native_handle())) {
        // If the socket has already died, the first read says so.
        std::error_code ignored;
        socket().set_option(asio::ip::tcp::no_delay(true), ignored);
        socket().set_option(asio::socket_base::send_buffer_size(sendBufferBytes), ignored);
    }

    void start(std::size_t maxFrameBytes, Handlers handlers) override {
        m_maxFrameBytes = maxFrameBytes;
        m_handlers = std::move(handlers);
        read();
    }

    void send(const wire::Frame& frame) override {
        if (queuedBytes() + frame->size() > maxQueuedBytes) {
            abort();
        } else if (!m_closing) {
            m_queued.insert(m_queued.end(), frame->begin(), frame->end());
            write();
        }
    }

    void sendNewest(wire::Frame frame) override {
        if (!m_closing) {
            m_newest = std::move(frame);
            write();
        }
    }

    /// Closing with bytes unread would reset the connection, and the peer could lose the last frame. So this stops
    /// sending, and reads on until the peer closes too.
    void close() override {
        if (std::exchange(m_closing, true) || !socket().is_open()) {
            return;
        }
        m_closingTimer.expires_after(closingTime);
        m_closingTimer.async_wait([self = shared_from_this()](std::error_code /*cancelled*/) { self->abort(); });
        write();
    }

    [[nodiscard]] std::size_t queuedBytes() const override { return m_writing.size() + m_queued.size(); }
    [[nodiscard]] std::uint64_t writtenBytes() const override { return m_written; }
    [[nodiscard]] const Fingerprint& peerKey() const override { return m_peerKey; }
    [[nodiscard]] const wire::DatagramKeys& datagramKeys() const override { return m_keys; }

private:
    [[nodiscard]] asio::ip::tcp::socket& socket() { return m_stream->next_layer(); }

    /// The read that is always under way then fails, and reports the loss.
    void abort() {
        std::error_code ignored;
        socket().close(ignored);
        m_closingTimer.cancel();
    }

    void read() {
        m_received.resize(m_filled + std::max(readBytes, m_missing));
        m_stream->async_read_some(asio::buffer(m_received) + m_filled,
                                  [self = shared_from_this()](std::error_code error, std::size_t size) {
                                      self->m_filled += size;
                                      if (!error && self->deliverFrames()) {
                                          self->read();
                                      } else {
                                          self->lose();
                                      }
                                  });
    }

    /// False if a frame is too long.
    bool deliverFrames() {
        ByteView unread = ByteView(m_received).first(m_filled);
        m_missing = 0;
        while (!m_closing && m_missing == 0 && unread.size() >= wire::frameLengthBytes) {
            const std::size_t length = wire::readU32(unread);
            if (length > m_maxFrameBytes) {
                return false;
            }
            const ByteView rest = unread.subspan(wire::frameLengthBytes);
            if (rest.size() < length) {
                m_missing = length - rest.size();
            } else {
                m_handlers.onFrame(rest.first(length));
                unread = rest.subspan(length);
            }
        }
        const std::size_t kept = m_closing ? 0 : unread.size();
        m_received.erase(m_received.begin(), m_received.begin() + static_cast<std::ptrdiff_t>(m_filled - kept));
        m_filled = kept;
        return true;
    }

    void lose() {
        abort();
        const Handlers handlers = std::exchange(m_handlers, {});
        if (!std::exchange(m_closing, true)) {
            handlers.onLost();
        }
    }

    void write() {
        if (!m_writing.empty()) {
            return;
        }
        if (const wire::Frame newest = std::exchange(m_newest, nullptr)) {
            m_queued.insert(m_queued.end(), newest->begin(), newest->end());
        }
        m_writing = std::exchange(m_queued, {});
        if (m_writing.empty()) {
            if (m_closing) {
                std::error_code ignored;
                socket().shutdown(asio::socket_base::shutdown_send, ignored);
            }
            return;
        }
        // After an error nothing more is written, and the read reports the loss once it has had the peer's last words.
        asio::async_write(*m_stream, asio::buffer(m_writing),
                          [self = shared_from_this()](std::error_code error, std::size_t size) {
                              if (!error) {
                                  self->m_written += size;
                                  self->m_writing = Bytes{};
                                  self->write();
                              }
                          });
    }

    std::shared_ptr<Stream> m_stream;
    std::shared_ptr<void> m_token;
    asio::steady_timer m_closingTimer;
    Fingerprint m_peerKey;
    wire::DatagramKeys m_keys;
    Handlers m_handlers;
    bool m_closing = false;

    std::size_t m_maxFrameBytes = 0;
    Bytes m_received;
    std::size_t m_filled = 0;
    /// Of the frame that has begun to arrive.
    std::size_t m_missing = 0;

    std::uint64_t m_written = 0;
    Bytes m_writing;
    Bytes m_queued;
    wire::Frame m_newest;
};

} // namespace

asio::ssl::context makeContext(const Identity& identity) {
    asio::ssl::context context(asio::ssl::context::tlsv13);
    context.set_verify_mode(asio::ssl::verify_peer | asio::ssl::verify_fail_if_no_peer_cert);
    SSL_CTX* native = context.native_handle();
    // Only the certificate goes unchecked. The handshake still proves that the peer holds the key in it.
    SSL_CTX_set_cert_verify_callback(native, [](X509_STORE_CTX*, void*) { return 1; }, nullptr);
    SSL_CTX_set_max_cert_list(native, maxCertificateBytes);
    SSL_CTX_set_mode(native, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_NO_AUTO_CHAIN);
    SSL_CTX_set_session_cache_mode(native, SSL_SESS_CACHE_OFF);
    // The system's settings may prefer a key exchange that costs several times as much.
    if (SSL_CTX_set_num_tickets(native, 0) != 1 || SSL_CTX_set1_sigalgs_list(native, "ed25519") != 1 ||
        SSL_CTX_set1_groups_list(native, "X25519") != 1) {
        throw std::runtime_error("OpenSSL does not support TLS 1.3 with Ed25519 and X25519.");
    }
    identity.presentIn(native);
    return context;
}

std::shared_ptr<Channel> makeChannel(std::shared_ptr<Stream> stream, std::shared_ptr<void> token) {
    try {
        return std::make_shared<StreamChannel>(std::move(stream), std::move(token));
    } catch (const std::runtime_error&) {
        return nullptr;
    }
}

} // namespace stampede::tls

#include "common/platform/platform.hpp"
#include "server/web/listener.hpp"
#include "tests/support/network.hpp"
#include "tests/support/wait.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/write.hpp>
#include <gtest/gtest.h>

namespace stampede::test {
namespace {

using asio::ip::tcp;

class Listeners : public testing::Test {
protected:
    void TearDown() override { stuck = false; }

    void send(int connections, std::string_view text) {
        for (int i = 0; i < connections; ++i) {
            clients.emplace_back(context).connect({asio::ip::address_v4::loopback(), listener->port()});
            asio::write(clients.back(), asio::buffer(text));
        }
    }

    std::variant<web::Response, web::Work> handle(const web::Request& request) {
        if (request.path == "/throw") {
            throw std::runtime_error("a private detail");
        }
        if (request.path != "/slow") {
            return web::Response{.body = "quick"};
        }
        ++slowRequests;
        return [this] { return web::Response{.body = waitUntil([&] { return !stuck; }) ? "slow" : "late"}; };
    }

    std::atomic<bool> stuck = true;
    std::atomic<int> slowRequests = 0;
    std::optional<web::Listener> listener{std::in_place, web::ListenerOptions{"127.0.0.1"},
                                          [this](const web::Request& request) { return handle(request); }};
    asio::io_context context;
    std::vector<tcp::socket> clients;
};

TEST_F(Listeners, AnswerWhileMoreClientsStallThanTheyHaveRoomFor) {
    platform::raiseDescriptorLimit();
    send(1000, "GET / HTTP/1.1\r\nHost: x");
    // Less than the idle time, after which the stalled clients would be gone anyway.
    EXPECT_EQ(httpRequest(listener->port(), "/", {"--max-time", "12"}).body, "quick");
}

TEST_F(Listeners, AnswerWhileAllWorkIsStuckRefuseMoreOfItAndStopCleanly) {
    send(300, "GET /slow HTTP/1.1\r\nHost: x\r\n\r\n");
    ASSERT_TRUE(waitUntil([&] { return slowRequests == 300; }));
    EXPECT_EQ(httpRequest(listener->port(), "/").body, "quick");
    EXPECT_EQ(httpRequest(listener->port(), "/slow").status, 503);
    stuck = false;
    listener.reset();
}

TEST_F(Listeners, RefuseWhatIsTooLargeOrNotARead) {
    const std::uint16_t port = listener->port();
    EXPECT_EQ(httpRequest(port, "/" + std::string(40'000, 'a')).status, 414);
    EXPECT_EQ(httpRequest(port, "/", {"--header", "Cookie: " + std::string(40'000, 'a')}).status, 431);
    EXPECT_EQ(httpRequest(port, "/", {"--data", "score=9"}).status, 405);
    const HttpResponse failed = httpRequest(port, "/throw");
    EXPECT_EQ(failed.status, 500);
    EXPECT_EQ(failed.body.find("private"), std::string::npos);
}

TEST_F(Listeners, SayWhenTheirPortIsInUse) {
    try {
        const web::Listener second({"127.0.0.1", listener->port(), "--metrics-port"}, nullptr);
        FAIL();
    } catch (const std::runtime_error& error) {
        EXPECT_EQ(error.what(), "TCP port " + std::to_string(listener->port()) +
                                    " is in use: stop what uses it, or choose another with --metrics-port.");
    }
}

} // namespace
} // namespace stampede::test

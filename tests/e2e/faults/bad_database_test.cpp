#include "server/store/transfer.hpp"
#include "tests/crowd/stored_runs.hpp"
#include "tests/support/server_process.hpp"

#include <gmock/gmock.h>

#include <fstream>

namespace stampede::test {
namespace {

using testing::HasSubstr;

class ABadDatabase : public testing::Test {
protected:
    ABadDatabase() { m_server.stop(); }

    void expectRefusedAndUntouched(const std::string& reason) {
        const std::string before = contentOf(m_file);
        const Ended refused =
            m_server.command({"--bind", "127.0.0.1", "--port", std::to_string(m_server.port()), "--http-port", "0"});
        EXPECT_NE(refused.exitCode, 0);
        EXPECT_THAT(refused.errors, testing::AllOf(HasSubstr(m_file.string()), HasSubstr(reason)));
        EXPECT_TRUE(contentOf(m_file) == before);
    }

    ServerProcess m_server;
    std::filesystem::path m_file = store::sqliteFile(m_server.dataFolder());
};

TEST_F(ABadDatabase, ThatIsNoDatabaseIsRefusedByNameAndLeftAlone) {
    std::ofstream(m_file) << "These are notes that somebody saved under the wrong name, and would like to keep.";
    expectRefusedAndUntouched("damaged");
}

TEST_F(ABadDatabase, ThatWasCutShortIsRefusedByNameAndLeftAlone) {
    std::filesystem::resize_file(m_file, std::filesystem::file_size(m_file) / 2);
    expectRefusedAndUntouched("damaged");
}

TEST_F(ABadDatabase, WithAPageOverwrittenIsRefusedByNameAndLeftAlone) {
    std::fstream(m_file).seekp(-4096, std::ios::end) << std::string(4096, 'x');
    expectRefusedAndUntouched("damaged");
}

TEST_F(ABadDatabase, FromANewerReleaseIsRefusedByNameAndLeftAlone) {
    openDatabase(m_server.dataFolder(), store::Use::Maintain)->script("INSERT INTO migrations VALUES (999)");
    expectRefusedAndUntouched("newer release");
}

} // namespace
} // namespace stampede::test

#include "common/platform/descriptor.hpp"
#include "server/store/sql.hpp"

#include <fcntl.h>
#include <libpq-fe.h>
#include <pqxx/connection>
#include <pqxx/nontransaction>
#include <pqxx/result>
#include <sys/socket.h>

#include <condition_variable>
#include <map>
#include <thread>

namespace stampede::store {
namespace {

using namespace std::chrono_literals;
using Cause = DatabaseError::Cause;

constexpr Dialect postgresDialect{
    .integer = "BIGINT",
    .text = R"(TEXT COLLATE "C")",
    .bytes = "BYTEA",
    .compact = "",
    .beginRead = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    // The lock's number is "Stampede" in ASCII. Statements after it must see what its last holder committed.
    .beginWrite = "BEGIN ISOLATION LEVEL READ COMMITTED READ WRITE; SELECT pg_advisory_xact_lock(6013538529205904485)",
    .listTables = "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()",
};

constexpr const char* commonSettings =
    "SET client_encoding = 'UTF8'; SET bytea_output = hex; SET client_min_messages = error;"
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

// Every request has an index that gives its rows in order. Left to choose, the planner would keep a plan that it made
// while the tables were empty. The last setting frees the write lock from a server that has frozen with it.
constexpr const char* requestSettings =
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_sort = off; SET enable_hashjoin = off;"
    "SET enable_mergejoin = off; SET jit = off; SET plan_cache_mode = force_generic_plan;"
    "SET lock_timeout = '2s'; SET idle_in_transaction_session_timeout = '10s'";

using Options = std::map<std::string, std::string>;

Options parseUrl(const std::string& url) {
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed(PQconninfoParse(url.c_str(), nullptr),
                                                                              PQconninfoFree);
    Options options{{"connect_timeout", "3"}, {"fallback_application_name", "stampede-server"}};
    for (const PQconninfoOption* option = parsed.get(); option != nullptr && option->keyword != nullptr; ++option) {
        if (option->val != nullptr) {
            options[option->keyword] = option->val;
        }
    }
    // A misplaced @ or / would turn part of the password into a host, a port or a database, which errors then quote.
    const std::size_t at = url.rfind('@');
    const bool clear =
        (at == std::string::npos || url.find_first_of("@/", url.find("//") + 2) == at) &&
        (!options.contains("port") || options["port"].find_first_not_of("0123456789,") == std::string::npos);
    if (!(url.starts_with("postgresql://") || url.starts_with("postgres://")) || !parsed || !clear) {
        throw std::runtime_error("The database URL is malformed: write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
                                 "with any %, @ or / in the password as %25, %40 or %2F.");
    }
    return options;
}

std::string connectionString(const Options& options) {
    std::string text;
    for (const auto& [keyword, value] : options) {
        text += keyword + "='";
        for (const char c : value) {
            text.append(c == '\'' || c == '\\' ? 1 : 0, '\\') += c;
        }
        text += "' ";
    }
    return text;
}

/// Keeps the first line of the message. The rest may quote stored values.
[[noreturn]] void translate(const pqxx::failure& error) {
    const std::string_view message = error.what();
    const auto* refusal = dynamic_cast<const pqxx::sql_error*>(&error);
    const std::string state = refusal != nullptr ? refusal->sqlstate() : "";
    Cause cause = Cause::Other;
    if (state.empty() || state.starts_with("08") || state.starts_with("57P")) {
        cause = Cause::Unreachable;
    } else if (state == "55P03") {
        cause = Cause::Locked;
    } else if (state == "53100") {
        cause = Cause::Full;
    }
    throw DatabaseError(cause, std::string(message.substr(0, message.find('\n'))));
}

std::string textOf(const Value& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value)) {
        return std::to_string(*number);
    }
    if (const auto* bytes = std::get_if<Bytes>(&value)) {
        return "\\x" + toHex(*bytes);
    }
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? *text : "";
}

Value valueOf(const pqxx::field& field) {
    // From the catalogue pg_type, where they never change.
    constexpr pqxx::oid byteaType = 17;
    constexpr pqxx::oid textType = 25;
    if (field.is_null()) {
        return {};
    }
    const std::string_view text(field.c_str(), field.size());
    if (field.type() == textType) {
        return std::string(text);
    }
    if (field.type() != byteaType) {
        return field.as<std::int64_t>();
    }
    Bytes bytes(text.size() / 2 - 1);
    if (!fromHex(text.substr(2), bytes)) {
        throw DatabaseError(Cause::Other, "PostgreSQL sent bytes that are not in hex");
    }
    return bytes;
}

/// libpq waits for an answer without end. This cuts the socket of a statement that has taken about three seconds, as
/// when the database's machine has frozen or vanished.
class Watchdog {
public:
    explicit Watchdog(int socket)
        : m_socket(fcntl(socket, F_DUPFD_CLOEXEC, 0)), m_thread([this](const std::stop_token& stop) { watch(stop); }) {}

    /// Call it before and after each statement.
    void toggle() { ++m_steps; }

private:
    /// It counts its own wakings and not time, so that a stall of this whole process blames nobody.
    void watch(const std::stop_token& stop) {
        constexpr int patience = 6;
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any sleeper;
        std::uint64_t seen = 0;
        for (int stuck = 0; stuck < patience;) {
            if (sleeper.wait_for(lock, stop, 500ms, [&] { return stop.stop_requested(); })) {
                return;
            }
            const std::uint64_t before = std::exchange(seen, m_steps);
            stuck = seen == before && seen % 2 == 1 ? stuck + 1 : 0;
        }
        shutdown(m_socket.get(), SHUT_RDWR);
    }

    /// A descriptor of our own, since libpq may close its one at any time.
    platform::Descriptor m_socket;
    /// Odd during a statement.
    std::atomic<std::uint64_t> m_steps = 0;
    std::jthread m_thread;
};

class PostgresConnection final : public Connection {
public:
    PostgresConnection(const std::string& url, Use use) : m_connection(connectionString(parseUrl(url))) {
        // libpqxx 6 would otherwise reconnect unasked, and carry on outside the transaction.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
        m_connection.inhibit_reactivation(true);
#pragma GCC diagnostic pop
        if (use != Use::Maintain) {
            m_watchdog.emplace(m_connection.sock());
            script(requestSettings);
        }
        script(commonSettings);
    }

    [[nodiscard]] const Dialect& dialect() const override { return postgresDialect; }

    void script(std::string_view sql) override {
        watched([&] { return m_session.exec(std::string(sql)); });
    }

    std::int64_t run(std::string_view sql, const Row& parameters, const OnRow& onRow) override {
        std::vector<std::string> texts(parameters.size());
        std::vector<const char*> pointers(parameters.size());
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            texts[i] = textOf(parameters[i]);
            pointers[i] = std::holds_alternative<std::monostate>(parameters[i]) ? nullptr : texts[i].c_str();
        }
        const pqxx::result result = watched(
            [&] { return m_session.exec_prepared(prepared(sql), pqxx::prepare::make_dynamic_params(pointers)); });
        Row row(result.columns());
        for (const auto& fields : result) {
            std::transform(fields.begin(), fields.end(), row.begin(), valueOf);
            onRow(row);
        }
        return static_cast<std::int64_t>(result.affected_rows());
    }

private:
    pqxx::result watched(const std::function<pqxx::result()>& statement) try {
        toggleWatchdog();
        pqxx::result result = statement();
        toggleWatchdog();
        return result;
    } catch (const pqxx::failure& error) {
        toggleWatchdog();
        translate(error);
    }

    void toggleWatchdog() {
        if (m_watchdog) {
            m_watchdog->toggle();
        }
    }

    const std::string& prepared(std::string_view sql) {
        auto found = m_names.find(sql);
        if (found == m_names.end()) {
            found = m_names.emplace(sql, "s" + std::to_string(m_names.size())).first;
            m_connection.prepare(found->second, found->first);
        }
        return found->second;
    }

    pqxx::connection m_connection;
    pqxx::nontransaction m_session{m_connection};
    std::map<std::string, std::string, std::less<>> m_names;
    std::optional<Watchdog> m_watchdog;
};

} // namespace

std::unique_ptr<Connection> connectToPostgres(const std::string& url, Use use) try {
    return std::make_unique<PostgresConnection>(url, use);
} catch (const pqxx::failure& error) {
    translate(error);
}

std::string describePostgres(const std::string& url) {
    Options options = parseUrl(url);
    return options["host"] + (options["port"].empty() ? "" : ":" + options["port"]) + "/" + options["dbname"];
}

} // namespace stampede::store

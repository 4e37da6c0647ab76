#pragma once

#include "server/store/sql.hpp"

namespace stampede::store {

/// Where a database is. Failures to check or prepare it throw std::runtime_error with a sentence for the host.
class Database {
public:
    [[nodiscard]] static Database sqlite(const std::filesystem::path& file);
    [[nodiscard]] static Database postgres(const std::string& url);

    [[nodiscard]] std::unique_ptr<Connection> connect(Use use) const;

    enum class Depth : std::uint8_t { Tables, EveryPage };
    /// Returns its schema's number, or 0 if it is empty, without changing it.
    [[nodiscard]] std::int64_t check(Depth depth) const;
    /// Makes, checks and migrates it as needed.
    void prepare() const;

    /// Throws a sentence that names this database, the error and what to do about it.
    [[noreturn]] void explain(const DatabaseError& error) const;
    /// Its path, or its address without the password.
    [[nodiscard]] const std::string& name() const { return m_name; }

private:
    std::filesystem::path m_file;
    std::string m_url;
    std::string m_name;
};

/// One thread's connection, which is opened when needed and closed after any error.
class Link {
public:
    Link(Database database, Use use) : m_database(std::move(database)), m_use(use) {}

    /// Runs `work` in a transaction and commits. Throws DatabaseError, or what `work` throws.
    void transact(const std::function<void(Connection&)>& work);

private:
    void begin();

    Database m_database;
    Use m_use;
    std::unique_ptr<Connection> m_connection;
};

} // namespace stampede::store

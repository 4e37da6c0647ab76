#include "server/store/database.hpp"

#include "server/store/schema.hpp"

#include <fmt/format.h>

namespace stampede::store {
namespace {

using Cause = DatabaseError::Cause;

/// Reading every page of a larger file would hold up each start by more than a second.
constexpr std::uintmax_t maxBytesCheckedAtStart = std::uintmax_t{128} << 20U;

void requireTables(Connection& db) {
    const std::vector<Row> present = db.query(db.dialect().listTables);
    for (const Table& table : tables()) {
        if (std::ranges::count(present, Row{std::string(table.name)}) == 0) {
            throw DatabaseError(Cause::Damaged, fmt::format("the table {} is missing", table.name));
        }
    }
}

} // namespace

Database Database::sqlite(const std::filesystem::path& file) {
    Database database;
    // SQLite would take a relative path that starts with "file:" for a URI.
    database.m_file = std::filesystem::absolute(file);
    database.m_name = file.string();
    return database;
}

Database Database::postgres(const std::string& url) {
    Database database;
    database.m_url = url;
    database.m_name = describePostgres(url);
    return database;
}

std::unique_ptr<Connection> Database::connect(Use use) const {
    return m_url.empty() ? connectToSqlite(m_file, use) : connectToPostgres(m_url, use);
}

std::int64_t Database::check(Depth depth) const try {
    const auto db = connect(Use::Read);
    db->beginRead();
    const std::int64_t schema = schemaOf(*db);
    if (schema > newestSchema()) {
        throw std::runtime_error(fmt::format("The database {} is from a newer release of Stampede (schema {}, and this "
                                             "release knows {}): upgrade the server.",
                                             m_name, schema, newestSchema()));
    }
    if (schema == 0 && m_url.empty() && !db->query(db->dialect().listTables).empty()) {
        throw std::runtime_error(fmt::format("The database {} is not Stampede's: move it elsewhere.", m_name));
    }
    if (schema == newestSchema()) {
        requireTables(*db);
    }
    if (depth == Depth::EveryPage && db->scalar<std::string>("PRAGMA quick_check(1)") != "ok") {
        throw DatabaseError(Cause::Damaged, "some of its pages are malformed");
    }
    return schema;
} catch (const DatabaseError& error) {
    explain(error);
}

void Database::prepare() const try {
    std::error_code missing;
    const bool small = std::filesystem::file_size(m_file, missing) <= maxBytesCheckedAtStart;
    const bool exists = !m_url.empty() || !missing;
    if (exists && check(small ? Depth::EveryPage : Depth::Tables) == newestSchema()) {
        return;
    }
    // Of servers that start together, the first to get the write lock migrates, and the rest find nothing to do.
    Link(*this, Use::Maintain).transact(migrate);
} catch (const DatabaseError& error) {
    explain(error);
}

void Database::explain(const DatabaseError& error) const {
    if (error.cause() == Cause::Damaged) {
        throw std::runtime_error(fmt::format("The database {} is damaged ({}) and was left as it is: restore a backup, "
                                             "or move it away to start afresh.",
                                             m_name, error.what()));
    }
    throw std::runtime_error(fmt::format(
        "Cannot use the database {} ({}): {}.", m_name, error.what(),
        m_url.empty()
            ? "check that it is there, that this user may write to it and its folder, and that the disk has room"
            : "check that PostgreSQL is running, and that the URL's host, user and password are right"));
}

void Link::transact(const std::function<void(Connection&)>& work) try {
    try {
        begin();
    } catch (const DatabaseError& error) {
        // A connection that broke while it was idle says nothing about the database as it is now.
        if (!m_connection || error.cause() != Cause::Unreachable) {
            throw;
        }
        m_connection.reset();
        begin();
    }
    work(*m_connection);
    m_connection->commit();
} catch (...) {
    m_connection.reset();
    throw;
}

void Link::begin() {
    if (!m_connection) {
        m_connection = m_database.connect(m_use);
    }
    if (m_use == Use::Read) {
        m_connection->beginRead();
    } else {
        m_connection->beginWrite();
    }
}

} // namespace stampede::store

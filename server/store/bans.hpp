#pragma once

// Each function works inside the caller's transaction, and throws Refused before it writes.

#include "server/store/requests.hpp"
#include "server/store/sql.hpp"

namespace stampede::store {

void addBan(Connection& db, const Ban& ban);
void removeBan(Connection& db, const BanTarget& target);
[[nodiscard]] std::vector<Ban> bansInForce(Connection& db);
void refuseIfBanned(Connection& db, const Fingerprint& key, const std::string& address);

} // namespace stampede::store

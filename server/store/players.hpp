#pragma once

// Who owns which name. Each function works inside the caller's transaction, and throws Refused before it writes.

#include "server/store/board.hpp"
#include "server/store/requests.hpp"

namespace stampede::store {

struct Player {
    AccountId id{};
    Account account;
};

[[nodiscard]] std::optional<Player> playerWithKey(Connection& db, const Fingerprint& key);
/// The player whose name this one could pass for.
[[nodiscard]] Player playerLike(Connection& db, const std::string& typed);
/// The player with exactly this name.
[[nodiscard]] Player playerNamed(Connection& db, const std::string& typed);

/// Refuses a ban or a taken name, and writes nothing. Returns whether claimName() has anything to do.
bool checkSignIn(Connection& db, const SignIn& request);
void claimName(Connection& db, const SignIn& request);

Account renamePlayer(Connection& db, const std::string& name, const Name& newName);
Account handOverName(Connection& db, const std::string& name, const Fingerprint& newKey);
Account erasePlayer(Connection& db, const std::string& name);

} // namespace stampede::store

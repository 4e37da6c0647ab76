#pragma once

// The commands that change nothing.

#include "server/admin/commands.hpp"

namespace stampede::admin {

Report showStatus(const Call& call);
Report showHealth(const Call& call);
Report showInvite(const Call& call);
Report listPlayers(const Call& call);
Report listRooms(const Call& call);
Report listBans(const Call& call);
Report exportPlayer(const Call& call);

} // namespace stampede::admin

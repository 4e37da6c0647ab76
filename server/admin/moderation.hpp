#pragma once

// The commands that change something. Each answers with a sentence, which also goes to the log.

#include "server/admin/commands.hpp"

namespace stampede::admin {

Report announce(const Call& call);
Report kick(const Call& call);
Report ban(const Call& call);
Report unban(const Call& call);
Report renamePlayer(const Call& call);
Report handOver(const Call& call);
Report removeRun(const Call& call);
Report erasePlayer(const Call& call);
Report drain(const Call& call);

} // namespace stampede::admin

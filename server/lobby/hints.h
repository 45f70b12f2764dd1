/* The server's one set of hints. It stops searching when the server begins to stop. */
#pragma once

#include "server/hints/hints.h"
#include "server/lobby/lobby.h"

/* Ask again for each use: the pointer must not be kept. */
rp_hints *rp_lobby_hints(rp_lobby *lobby);

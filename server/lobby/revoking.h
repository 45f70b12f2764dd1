/* What a site does about the notice in server/sites/revocation.h. */
#pragma once

#include "server/room/desk.h"

/* Its context is the lobby. */
rp_clerk rp_clerk_revoke;

/* Backups, of this process and of the nodes that it can reach. Each goes to its own machine. */
#pragma once

#include "server/admin/call.h"

typedef struct rp_backups rp_backups;

/* Release with free(), once the loop has ended. */
rp_backups *rp_backups_new(rp_admin *admin);
void rp_backups_stop(rp_backups *backups);

rp_action rp_run_backup;
/* Its context is the admin. */
rp_clerk rp_clerk_backup;

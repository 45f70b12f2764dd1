/* The commands of the admin console. */
#pragma once

#include "server/accounts/accounts.h"
#include "server/admin/health.h"
#include "server/admin/mutes.h"
#include "server/admin/reloader.h"
#include "server/admin/table.h"
#include "server/admin/visitors.h"
#include "server/admin/vitals.h"
#include "server/sites/sites.h"

typedef struct rp_call rp_call;

/* Fill the first part and zero the rest, then call rp_admin_open. */
typedef struct rp_admin {
    uv_loop_t *loop;
    const rp_net *net;
    const rp_rooms *rooms;
    rp_health health;
    rp_sites *sites; /* NULL on a node */
    rp_desk *desk;   /* NULL on a hub */
    rp_reloader *reloader;
    rp_address address;
    rp_key key;
    rp_path database;
    int64_t started_at_ms;

    rp_path folder;
    rp_accounts *accounts; /* NULL on a node */
    rp_sites *reach;       /* `sites`, or on a node `own_sites` */
    rp_sites own_sites;
    rp_visitors visitors;
    rp_mutes mutes;
    rp_pulse pulse;
    struct rp_queries *queries;
    struct rp_backups *backups;
    size_t calls;
    bool is_stopping;
} rp_admin;

void rp_admin_open(rp_admin *admin, rp_accounts *accounts);
/* Before the stores close. What is under way ends soon. */
void rp_admin_stop(rp_admin *admin);
/* Once the loop has ended. */
void rp_admin_free(rp_admin *admin);

typedef struct {
    int64_t account; /* 0 on the admin socket */
    rp_rank rank;
} rp_operator;

/* One of `table` and `refusal` is NULL. The table may be taken over, by leaving it zeroed. */
typedef void rp_admin_answer(void *context, rp_table *table, const rp_refusal *refusal);

/* `words` is an array of strings: the command and its arguments. `answer` is called exactly once,
 * at once or later. */
void rp_admin_run(rp_admin *admin, rp_operator who, const rp_object *words, rp_admin_answer *answer,
                  void *context);

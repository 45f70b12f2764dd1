/* The commands of the admin console. */
#pragma once

#include "server/admin/health.h"
#include "server/admin/reloader.h"
#include "server/admin/table.h"
#include "server/net/net.h"
#include "server/room/desk.h"
#include "server/room/rooms.h"
#include "server/sites/sites.h"

#include <stdatomic.h>

typedef struct {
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
    int queries_running;
    atomic_bool is_stopping; /* set it to end the queries that are running */
} rp_admin;

/* One of `table` and `refusal` is NULL. */
typedef void rp_admin_answer(void *context, const rp_table *table, const rp_refusal *refusal);

/* `words` is an array of strings: the command and its arguments. `answer` is called exactly once,
 * at once or later. */
void rp_admin_run(rp_admin *admin, const rp_object *words, rp_admin_answer *answer, void *context);

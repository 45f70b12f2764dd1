#include "server/lobby/baggage.h"

#include "server/progress/characters.h"
#include "server/room/baggage.h"

/* A node tells its players of a result while that is still on its way to the hub. In one process it
 * is ahead of us in the store's queue. */
enum { LOOKS_MAX = 20, LOOK_AGAIN_MS = 100 };

typedef struct {
    rp_job job;
    rp_lobby *lobby;
    rp_pack *pack;
    int64_t account, after;
    rp_packed *packed;
    void *context;

    rp_buffer baggage;
    int looks;
    bool is_too_early;
    rp_alarm *alarm;
} packing;

static void read_character(rp_job *job, rp_databases *databases)
{
    packing *p = (packing *)job;
    rp_database *database = &databases->main;
    p->is_too_early = p->after && p->looks < LOOKS_MAX &&
                      !RP_SQL(database, "SELECT 1 FROM matches WHERE id = ?", RP_SQL_INT(p->after));
    p->baggage.size = 0;
    rp_character *character =
        p->is_too_early ? NULL : rp_character_load(database, &p->pack->catalog, p->account);
    if (character) rp_baggage_write(&p->baggage, character);
    free(character);
}

static void finish(packing *p, rp_bytes baggage)
{
    p->packed(p->context, baggage);
    rp_alarm_free(p->alarm);
    rp_buffer_free(&p->baggage);
    rp_pack_release(p->pack);
    free(p);
}

static void look(void *context)
{
    packing *p = context;
    p->looks++;
    if (p->lobby->sites->is_closed || !rp_store_submit(p->lobby->store, &p->job))
        finish(p, (rp_bytes){0});
}

static void on_read(rp_job *job, bool is_stored)
{
    packing *p = (packing *)job;
    if (!is_stored || p->lobby->sites->is_closed) {
        finish(p, (rp_bytes){0});
    } else if (p->is_too_early) {
        if (!p->alarm) p->alarm = rp_alarm_new(p->lobby->loop, look, p);
        rp_alarm_set(p->alarm, LOOK_AGAIN_MS);
    } else {
        finish(p, rp_buffer_bytes(&p->baggage));
    }
}

void rp_lobby_pack_for(rp_lobby *lobby, int64_t account, int64_t after, rp_packed *packed,
                       void *context)
{
    packing *p = rp_alloc(sizeof *p);
    *p = (packing){{.run = read_character, .done = on_read},
                   lobby,
                   rp_pack_hold(lobby->reloader->pack),
                   account,
                   lobby->sites->local ? 0 : after,
                   packed,
                   context};
    look(p);
}

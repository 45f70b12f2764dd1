#include "tests/support/audience.h"

void audience_begin(audience *room, uint64_t seed)
{
    *room = (audience){.pack = busy_pack_load()};
    for (int seat = 0; seat < AUDIENCE_SIZE; seat++)
        room->viewers[seat] = rp_viewer_new(&room->replicator);
    room->busy = busy_begin(room->pack, "arena", play_arena, seed, &room->replicator.events);
    room->replicator.schema = room->busy.match->rules->mode->schema;
}

static void end_match(audience *room)
{
    for (int seat = 0; seat < AUDIENCE_SIZE; seat++) rp_viewer_release(&room->viewers[seat]);
    busy_end(&room->busy);
}

void audience_restart(audience *room, uint64_t seed)
{
    end_match(room);
    room->busy = busy_begin(room->pack, "arena", play_arena, seed, &room->replicator.events);
}

void audience_end(audience *room)
{
    end_match(room);
    rp_replicator_free(&room->replicator);
    rp_buffer_free(&room->message);
    rp_pack_release(room->pack);
}

void audience_advance(audience *room, int ticks)
{
    int64_t oldest_needed = INT64_MAX;
    for (int seat = 0; seat < AUDIENCE_SIZE; seat++)
        oldest_needed = RP_MIN(oldest_needed, room->viewers[seat].next_event);
    rp_replicator_trim(&room->replicator, oldest_needed);
    while (ticks-- > 0) busy_step(&room->busy);
    rp_replicator_capture(&room->replicator, room->busy.match, RP_NO_SEAT);
}

rp_bytes audience_update(audience *room, int seat, int64_t *missed)
{
    const rp_match *match = room->busy.match;
    rp_own own = {0};
    match->rules->mode->own(match, seat, &own);
    *missed += rp_viewer_skip_lost_events(&room->replicator, &room->viewers[seat]);
    room->viewers[seat].needs_stream = true;
    rp_viewer_update(&room->replicator, &room->viewers[seat], &own, 0, &room->message);
    return rp_buffer_bytes(&room->message);
}

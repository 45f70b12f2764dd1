/* Counts what each person in a room does with each weapon, skill and item, from the events that its
 * mode lists as deeds. */
#pragma once

#include "server/room/room.h"
#include "server/store/matches.h"

typedef struct rp_meter rp_meter;

rp_meter *rp_meter_new(const rp_room *room);
void rp_meter_free(rp_meter *meter);

/* They must be recent enough that those whom they name are still in the match's view. */
void rp_meter_read(rp_meter *meter, const rp_event *events, size_t count);

/* Summed over all things. */
rp_usage rp_meter_total(const rp_meter *meter, int64_t account);
/* Lends the match its usages. */
void rp_meter_report(const rp_meter *meter, rp_finished_match *match);

/* The account of the person whose entity this is, or 0. It is found by the entity's `seat`, or by
 * that of its `side`. */
int64_t rp_room_owner_of(const rp_room *room, const rp_view *view, const rp_entity *entity);

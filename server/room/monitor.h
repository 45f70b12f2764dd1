/* What the console knows of a room beyond its state: its latest events, how busy it is, what each
 * player has used, and how they have behaved. The monitor is an observer, so it changes nothing in
 * the match. It is not saved: in a restored room it counts from the restoring. */
#pragma once

#include "server/room/meter.h"

typedef struct rp_monitor rp_monitor;

/* Starts one if the room has none. It goes with the room. */
rp_monitor *rp_monitor_of(rp_room *room);

void rp_monitor_note_refusal(rp_monitor *monitor, const rp_seat *seat);

/* Both are zero for a player of whom nothing is known. The usage is summed over all things. */
rp_conduct rp_monitor_conduct(rp_monitor *monitor, const rp_seat *seat);
rp_usage rp_monitor_usage(rp_monitor *monitor, const rp_seat *seat);
/* Lends the match its usage and conduct, until the room goes. */
void rp_monitor_report(const rp_room *room, rp_finished_match *match);

/* Over the last few seconds. The bytes are those that a spectator of the whole room would get. */
typedef struct {
    int64_t events_per_s, bytes_per_s;
} rp_room_pace;

rp_room_pace rp_monitor_pace(const rp_monitor *monitor);

/* Events are numbered from 1. Few are kept until somebody first asks for them. */
typedef struct {
    int64_t first, next;
} rp_event_span;

rp_event_span rp_monitor_tail(rp_monitor *monitor);
const rp_event *rp_monitor_event(const rp_monitor *monitor, int64_t number);

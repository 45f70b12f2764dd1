/* A room's facts and who has its seats, as stored: MessagePack that needs no rules to be read. */
#pragma once

#include "server/room/room.h"

typedef struct {
    int number;
    rp_account account;
    rp_picks loadout;
    bool is_ready;
    rp_bytes character; /* borrowed from the bytes that were read */
} rp_roll_seat;

/* Release with free(roll.seats.items). */
typedef struct {
    rp_room_facts facts;
    RP_LIST(rp_roll_seat) seats; /* in rising order */
} rp_roll;

void rp_roll_write(rp_buffer *out, const rp_room *room);
/* Fills a zeroed roll. On failure it has the seats that could be read. */
bool rp_roll_read(rp_bytes bytes, rp_roll *roll);

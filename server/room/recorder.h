/* A room's unseen spectator. What it is sent goes into the same saves as the journal, so a
 * recording reaches exactly as far as the match that a crash leaves. */
#pragma once

#include "server/room/room.h"
#include "server/store/recordings.h"

/* Sets `room->recorder`, which goes with the room. The rest need that. */
void rp_recorder_start(rp_room *room);

/* The next save's footage, up to the present tick. Call it before the journal's page ends. The
 * frames last until the room sends more. */
rp_footage rp_recorder_take(rp_recorder *recorder, bool ends_chapter);

/* It keeps a chapter in memory until that ends. */
size_t rp_recorder_chapter_bytes(const rp_recorder *recorder);

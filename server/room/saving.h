/* A room's way into rooms.db, and a result's from there into riposte.db. */
#pragma once

#include "server/room/rooms.h"

/* Each includes the one before. */
typedef enum { RP_SAVE_JOURNAL, RP_SAVE_CHECKPOINT, RP_SAVE_SUSPENSION } rp_save_kind;

/* A room in which nobody has sat is not worth a row. */
bool rp_room_has_unsaved_news(const rp_room *room);

/* Saves are stored in order, and tried until they are. A closed room is freed after its last. */
void rp_room_save(rp_room *room, rp_save_kind kind);
void rp_room_save_result(rp_room *room, const rp_result *result);

/* For an arena that cannot be saved just now. Past a bound, it gives up the journal and the
 * recording that have piled up: its next checkpoint needs neither. */
void rp_room_limit_unsaved(rp_room *room);

/* Ends a stored match that has no room. Takes over `saved`, which has its result. */
void rp_rooms_save_ending(rp_rooms *rooms, rp_saved_room *saved);

/* Applies a result that rooms.db has, and then notes there that this is done. */
void rp_rooms_deliver_result(rp_rooms *rooms, int64_t id, rp_pack *pack, rp_bytes result);

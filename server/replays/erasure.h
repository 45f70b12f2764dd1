/* Carries an account's deletion over to rooms.db. The deletion leaves a note in riposte.db, which
 * is cleared only once rooms.db has committed, so a crash in between loses nothing. */
#pragma once

#include "server/room/rooms.h"

/* Whatever is asked of rooms.db from now on finds the account erased. */
void rp_erasure_begin(rp_rooms *rooms, int64_t account);

/* At the start: takes up the notes that the last run left. */
void rp_erasures_resume(rp_rooms *rooms);

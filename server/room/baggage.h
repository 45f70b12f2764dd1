/* A character on its way from the lobby to a room. It goes by ids, since the room may have an older
 * pack. */
#pragma once

#include "proto/read.h"
#include "proto/write.h"
#include "server/game/common/mode.h"

void rp_baggage_write(rp_buffer *out, const rp_character *character);
/* NULL if the rules have no characters. Release it with free(). */
rp_character *rp_baggage_read(const rp_object *baggage, const rp_rules *rules);

/* Adds the key "character", for a reader that has the same pack. */
void rp_baggage_pack(rp_map *map, const rp_character *character);

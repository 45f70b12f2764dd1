#include "server/lobby/gains.h"

#include "server/lobby/session.h"
#include "server/store/matches.h"

void rp_lobby_announce_gains(void *context, const rp_gains *gains)
{
    rp_lobby *lobby = context;
    RP_EACH (const rp_gain, gain, gains) {
        rp_map message = rp_message_begin(&lobby->reply, "progress", 0);
        rp_map_int(&message, "room", gains->match->id);
        rp_presence_push(&lobby->presence, gain->account, rp_message_end(&message));
    }
}

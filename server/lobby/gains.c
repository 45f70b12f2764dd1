#include "server/lobby/gains.h"

#include "server/lobby/session.h"
#include "server/progress/news.h"

void rp_lobby_announce_gains(void *context, const rp_gains *gains)
{
    rp_lobby *lobby = context;
    RP_EACH (const rp_gain, gain, gains)
        rp_presence_push(&lobby->presence, gain->account,
                         rp_gain_message(&lobby->reply, gains, gain));
}

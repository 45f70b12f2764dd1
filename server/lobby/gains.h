/* Telling players what a result has earned them. */
#pragma once

#include "server/store/gains.h"

/* `context` is the lobby. */
void rp_lobby_announce_gains(void *context, const rp_gains *gains);

/* Telling players what a result has earned them. */
#pragma once

#include "server/store/gains.h"

void rp_lobby_announce_gains(void *lobby, const rp_gains *gains);

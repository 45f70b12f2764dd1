#pragma once

#include "server/game/common/mode.h"

void rp_arena_archive(rp_match *match, rp_archive *archive);

#pragma once

#include "server/game/common/mode.h"

void rp_puzzle_archive(rp_match *match, rp_archive *archive);

#pragma once

#include "tests/support/busy.h"

/* Makes any choice, legal or not, and sometimes lets the deadline pass. Late in the match the
 * hunters give up, one after another. */
busy_player play_puzzle;

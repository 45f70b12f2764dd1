/* What only arena scenarios have: bodies put in place, and inputs in a designer's words. */
#pragma once

#include "server/sim/scenario.h"

/* Returns the body's id. */
int32_t rp_sim_place(rp_match *match, const rp_placement *placement);
void rp_sim_input(rp_match *match, int seat, const rp_intent *intent);

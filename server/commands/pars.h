/* The part of `riposte check` that solves every set-up of the modes that have a solver. */
#pragma once

#include "server/content/pack.h"

/* Appends a line about each set-up to `report`, and adds a fault for each that has no solution. */
void rp_pars_find(const rp_pack *pack, int32_t positions_max, rp_buffer *report, rp_faults *faults);

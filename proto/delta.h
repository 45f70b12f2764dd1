/* The difference between two views, as one flat array of records in rising order of id:
 *
 *     gap, mask, differences...             an entity changed
 *     -gap, difference, difference          short for a mask of 3
 *     gap, 0                                it is gone
 *     gap, -1 - kind, mask, values...       it is new; fields left out are 0
 *
 * `gap` is the id less that of the record before. A mask has a bit for each field that follows.
 * Differences wrap at 32 bits. */
#pragma once

#include "proto/read.h"
#include "proto/view.h"

void rp_delta_write(rp_buffer *out, const rp_view *baseline, const rp_view *view);

/* Builds `view`, which must not be `baseline`. Fails if the delta does not fit the baseline. */
bool rp_delta_apply(const rp_object *delta, const rp_schema *schema, const rp_view *baseline,
                    rp_view *view);

/* A seat's own fields are one record: [mask, differences...], or [] if nothing changed. */
void rp_own_delta_write(rp_buffer *out, const rp_schema *schema, const rp_own *baseline,
                        const rp_own *own);
bool rp_own_delta_apply(const rp_object *delta, const rp_schema *schema, rp_own *own);

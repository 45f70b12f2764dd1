/* A mode's field tables on the wire. */
#pragma once

#include "proto/read.h"
#include "proto/view.h"

void rp_schema_write(rp_buffer *out, const rp_schema *schema);

/* Reads the names, which is all that a mirror needs. The tables live in `pool`. */
bool rp_schema_read(const rp_object *object, rp_pool *pool, rp_schema *schema);

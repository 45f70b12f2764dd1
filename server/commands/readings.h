/* The metrics that are read off a server's parts when they are asked for. */
#pragma once

/* Takes an rp_parts, as a net handler's `measure`. */
void rp_parts_measure(const void *measured);

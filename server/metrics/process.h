/* The metrics that any server has, whatever its parts. */
#pragma once

#include <uv.h>

/* Call it before the loop runs. */
void rp_process_begin_measuring(uv_loop_t *loop);
/* Brings them up to date, for a scrape. */
void rp_process_measure(uv_loop_t *loop, const char *data_folder);

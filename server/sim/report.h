/* What `riposte sim` prints on standard output, for people or as JSON lines. */
#pragma once

#include "server/sim/statistics.h"

typedef struct {
    /* Its events and its result. */
    void (*run)(const rp_run *run);
    void (*statistics)(const rp_statistics *statistics);
    /* `failures` may be faults in the file, or expectations that were not met. */
    void (*verdict)(const char *file, bool has_passed, rp_faults *failures, bool is_one_of_many);
    void (*totals)(size_t passed, size_t failed);
} rp_reporter;

extern const rp_reporter rp_text_reporter, rp_json_reporter;

/* What a search for the shortest way to win a set-up is given, and what it finds. */
#pragma once

#include "proto/view.h"

#include <stdatomic.h>

typedef RP_LIST(rp_picks) rp_setups;

/* Time and memory grow in step with the positions; this many take seconds, and under 64 MiB. */
enum { RP_SEARCH_POSITIONS = 1000000 };

typedef struct {
    int32_t positions_max;
    const atomic_bool *is_cancelled; /* may be NULL */
} rp_search_limits;

typedef enum { RP_SEARCH_SOLVED, RP_SEARCH_UNSOLVABLE, RP_SEARCH_GAVE_UP } rp_search_status;

typedef struct {
    int32_t seat;
    rp_choice choice;
    int32_t trail; /* what the view's field of that name is once this choice has been made */
} rp_seat_choice;

/* Release with free(solution.choices.items). */
typedef struct {
    rp_search_status status;
    int32_t positions;               /* that were looked at */
    RP_LIST(rp_seat_choice) choices; /* their number is the par */
} rp_solution;

static inline const char *rp_search_status_name(rp_search_status status)
{
    static const char *const names[] = {"solved", "unsolvable", "gave_up"};
    return names[status];
}

/* Where everything in a big room is, and whom each event is about. It is worked out once for all
 * the viewers. A zeroed survey is empty. */
#pragma once

#include "server/game/common/mode.h"

typedef RP_SLICE(rp_event) rp_event_run;

typedef struct {
    int32_t id;
    uint32_t event; /* its index */
} rp_mention;

typedef struct {
    bool is_placed, names_nobody;
    int32_t x, z;
    int32_t bytes; /* on the wire */
} rp_event_site;

typedef struct {
    const rp_schema *schema;
    const rp_view *view;
    int32_t tick;
    RP_LIST(rp_location) places; /* of each of the view's entities */

    bool has_read_events;
    RP_LIST(rp_event_site) sites; /* of each event */
    RP_LIST(rp_mention) mentions; /* in order of id */

    /* For whichever viewer is being served. */
    RP_LIST(uint32_t) near;
    RP_LIST(struct rp_candidate) candidates;
    RP_LIST(bool) is_concerned; /* by each event */
} rp_survey;

void rp_survey_free(rp_survey *survey);

/* Borrows the view. */
void rp_survey_take(rp_survey *survey, const rp_match *match, const rp_view *view);

/* Fills `sites` and `mentions`. The run ends with the newest event. */
void rp_survey_read_events(rp_survey *survey, rp_event_run events);

/* Fills `near` with the index of each entity that is within so far of a place, or has none. */
void rp_survey_find_near(rp_survey *survey, rp_location centre, float distance);

static inline float rp_squared_distance(rp_location centre, int32_t x, int32_t z)
{
    float dx = (float)x - (float)centre.x;
    float dz = (float)z - (float)centre.z;
    return dx * dx + dz * dz;
}

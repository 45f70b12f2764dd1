/* Where everything in a big room is, when it last changed, and which events are about it. That is
 * worked out once for all the viewers. A zeroed survey is empty. */
#pragma once

#include "server/game/common/mode.h"

enum { RP_STRIPS = 64 };

typedef RP_SLICE(rp_event) rp_event_run;

typedef struct {
    int32_t id;
    rp_location at;
    uint32_t born_in, changed_in; /* editions of the survey */
    uint32_t first_mention;       /* of this id or a higher one */
} rp_landmark;

typedef RP_LIST(rp_landmark) rp_landmarks;

typedef struct {
    int32_t id;
    uint32_t event; /* its index */
} rp_mention;

typedef struct {
    bool is_placed, names_nobody;
    int32_t x, z;
} rp_event_site;

/* The ground cut into strips across one axis. Each edge has a set of the entities before it, a bit
 * for each. So a few operations on words find those in any band, and in order of id. */
typedef struct {
    float origin, width;
    RP_LIST(uint64_t) before_edges;
} rp_strips;

typedef struct {
    const rp_schema *schema;
    const rp_view *view;
    int32_t tick;
    uint32_t edition;
    rp_landmarks landmarks, spare; /* one for each of the view's entities */
    rp_strips along_x, along_z;
    RP_LIST(uint64_t) everywhere;

    bool has_read_events;
    RP_LIST(rp_event_site) sites; /* one for each event */
    RP_LIST(rp_mention) mentions; /* in order of id */

    /* For whichever viewer is being served. */
    RP_LIST(uint32_t) near;
    RP_LIST(struct rp_candidate) candidates;
    RP_LIST(bool) is_concerned; /* by each event */
} rp_survey;

void rp_survey_free(rp_survey *survey);

/* Borrows the view. The one before it must not have gone yet. */
void rp_survey_take(rp_survey *survey, const rp_match *match, const rp_view *view);

/* Fills `near` with the index of each entity that is within so far of a place, or is everywhere. */
void rp_survey_find_near(rp_survey *survey, rp_location centre, float distance);

/* Sets `is_concerned` for the events that happened so near, or are about nobody and nowhere. The
 * run ends with the newest event. */
void rp_survey_mark_events_near(rp_survey *survey, rp_event_run events, rp_location centre,
                                float distance);
/* After that, these add the events about one entity. The second is for any id, but has to search.
 */
void rp_survey_mark_events_about(rp_survey *survey, const rp_landmark *landmark);
void rp_survey_mark_events_about_id(rp_survey *survey, int32_t id);

static inline float rp_squared_distance(rp_location centre, int32_t x, int32_t z)
{
    float dx = (float)x - (float)centre.x;
    float dz = (float)z - (float)centre.z;
    return dx * dx + dz * dz;
}

#include "server/room/interest.h"

#include "proto/motion/vector.h"
#include "proto/update.h"

enum { CHANGE_UNITS = 1, ARRIVAL_UNITS = 5, EVENT_UNITS = 2, HEAD_UNITS = 5 };

enum {
    URGENCIES = 64,
    UNAVOIDABLE = URGENCIES,
    ABSENCE_TICKS = 8, /* not to be there at all is as bad as to be this much more out of date */
    /* An update may have to go over the budget. The next ones make up for it, a part at a time. */
    REPAYMENTS = 4,
    DEBT_BORNE_BYTES = 8 * RP_BUDGET_BYTES,
    DEBT_BYTES_MAX = 30 * RP_BUDGET_BYTES,
};

/* So that one who walks along the edge does not come and go. */
static const float LEAVING_REACH = 1.05F;
static const float REACH_SHRINKAGE = 0.95F, REACH_GROWTH = 1.005F, REACH_MIN = 1.0F / 32;
static const float UNIT_BYTES_AT_FIRST = 7, UNIT_LEARNING_RATE = 0.25F;

typedef struct rp_candidate {
    const rp_entity *now, *last; /* `last` is NULL if the client has yet to be sent it */
    rp_acquaintance known;
    bool is_changed;
    int32_t urgency;
    int32_t extra_units; /* if it is refreshed */
} candidate;

rp_interest *rp_interest_new(int32_t distance)
{
    rp_interest *interest = rp_alloc(sizeof *interest);
    interest->reach = interest->distance = (float)distance / RP_GRID_STEP;
    interest->unit_bytes = UNIT_BYTES_AT_FIRST;
    return interest;
}

void rp_interest_free(rp_interest *interest)
{
    if (!interest) return;
    free(interest->known.items);
    free(interest->events.items);
    free(interest);
}

/* Who is in view */

/* A walk through what the client knew and had, in step with what is near it now. */
typedef struct {
    const rp_interest *interest;
    rp_survey *survey;
    const rp_view *last;
    size_t next_known, next_last;
} walk;

/* Those that it passes over are leaving the view, and their last events go with them. */
static const rp_acquaintance *walk_to_known(walk *w, int64_t id)
{
    for (; w->next_known < w->interest->known.count; w->next_known++) {
        const rp_acquaintance *known = &w->interest->known.items[w->next_known];
        if (known->id > id) break;
        if (known->id == id) return &w->interest->known.items[w->next_known++];
        rp_survey_mark_events_about_id(w->survey, known->id);
    }
    return NULL;
}

static const rp_entity *walk_to_last(walk *w, int32_t id)
{
    for (; w->next_last < w->last->entities.count; w->next_last++) {
        const rp_entity *entity = &w->last->entities.items[w->next_last];
        if (entity->id > id) break;
        if (entity->id == id) return &w->last->entities.items[w->next_last++];
    }
    return NULL;
}

static int32_t urgency_of(const candidate *c, const rp_location *at, float part_of_reach,
                          int32_t tick)
{
    int32_t stale_ticks = tick - c->known.right_at;
    if (at->weight == 0 || part_of_reach * RP_CLOSE_PART_OF_REACH <= 1 ||
        stale_ticks >= RP_STALE_TICKS_MAX)
        return UNAVOIDABLE;
    if (!c->last) stale_ticks += ABSENCE_TICKS;
    float urgency = (float)(stale_ticks * at->weight) / part_of_reach;
    return (int32_t)RP_MIN(urgency, URGENCIES - 1);
}

/* What has been sent since the baseline has to be sent again, whether or not it is refreshed. */
static int32_t units_owed(const candidate *c, int32_t baseline_tick)
{
    if (!c->last || c->known.last_sent_at <= baseline_tick) return 0;
    return c->known.first_sent_at > baseline_tick ? ARRIVAL_UNITS : CHANGE_UNITS;
}

/* Returns the units that they take if none is refreshed. */
static int32_t list_candidates(walk *w, int32_t baseline_tick)
{
    const rp_interest *interest = w->interest;
    rp_survey *survey = w->survey;
    int32_t units = 0;
    survey->candidates.count = 0;
    rp_survey_find_near(survey, interest->centre, interest->reach * LEAVING_REACH);
    RP_EACH (const uint32_t, index, &survey->near) {
        const rp_landmark *landmark = &survey->landmarks.items[*index];
        const rp_location *at = &landmark->at;
        const rp_acquaintance *known = walk_to_known(w, landmark->id);
        bool is_familiar = known && known->right_in >= landmark->born_in;
        float part_of_reach =
            sqrtf(rp_squared_distance(interest->centre, at->x, at->z)) / interest->reach;
        bool is_in_view = is_familiar || part_of_reach <= 1 || at->weight == 0;
        if (known || is_in_view) rp_survey_mark_events_about(survey, landmark);
        if (!is_in_view) continue;

        candidate *c = RP_LIST_ADD(&survey->candidates);
        c->now = &survey->view->entities.items[*index];
        c->last = walk_to_last(w, landmark->id);
        c->known =
            is_familiar ? *known : (rp_acquaintance){landmark->id, survey->tick, survey->edition};
        bool is_mistaken = c->last && !is_familiar; /* for whatever had its id before */
        c->is_changed = !c->last || is_mistaken || landmark->changed_in > c->known.right_in;
        bool may_wait = c->is_changed && !is_mistaken && baseline_tick != RP_NO_BASELINE;
        c->urgency = may_wait ? urgency_of(c, at, part_of_reach, survey->tick) : UNAVOIDABLE;
        int32_t owed = units_owed(c, baseline_tick);
        c->extra_units = c->last ? (c->is_changed && !owed) * CHANGE_UNITS : ARRIVAL_UNITS;
        units += owed;
    }
    walk_to_known(w, INT64_MAX);
    return units;
}

/* Choosing */

/* Returns the urgency at which the units run out, and leaves in `units` what there is for that one.
 * Counting by urgency does what a sort would, in one pass. */
static int32_t find_cut(const rp_survey *survey, int32_t *units)
{
    int32_t wanted[UNAVOIDABLE + 1] = {0};
    RP_EACH (const candidate, c, &survey->candidates) wanted[c->urgency] += c->extra_units;
    int32_t cut = UNAVOIDABLE;
    do *units -= wanted[cut--];
    while (cut >= 0 && wanted[cut] <= *units);
    return cut;
}

/* Returns the units that are left, which may be fewer than none. */
static int32_t fill_view(rp_interest *interest, const rp_survey *survey, int32_t units,
                         const rp_view *last, rp_view *next)
{
    int32_t cut = find_cut(survey, &units);
    interest->known.count = 0;
    RP_EACH (const candidate, c, &survey->candidates) {
        rp_acquaintance *known = RP_LIST_ADD(&interest->known);
        *known = c->known;
        if (c->urgency < cut || (c->urgency == cut && c->extra_units > units)) {
            if (c->last) rp_view_add_copy(next, last, c->last);
            continue;
        }
        rp_view_add_copy(next, survey->view, c->now);
        if (c->urgency == cut) units -= c->extra_units;
        if (!c->last) known->first_sent_at = survey->tick;
        if (c->is_changed) known->last_sent_at = survey->tick;
        known->right_at = survey->tick;
        known->right_in = survey->edition;
    }
    return units;
}

void rp_interest_choose(rp_interest *interest, rp_survey *survey, rp_event_run events,
                        int32_t baseline_tick, const rp_view *last, rp_view *next)
{
    const rp_entity *focus = rp_view_find(survey->view, interest->focus);
    if (focus) interest->centre = survey->landmarks.items[focus - survey->view->entities.items].at;
    rp_survey_mark_events_near(survey, events, interest->centre, interest->reach);
    int32_t owed = HEAD_UNITS + list_candidates(&(walk){interest, survey, last}, baseline_tick);
    for (size_t i = 0; i < events.count; i++)
        if (survey->is_concerned.items[i]) *RP_LIST_ADD(&interest->events) = events.items[i];
    owed += (int32_t)interest->events.count * EVENT_UNITS;

    int32_t bytes = RP_BUDGET_BYTES - interest->debt_bytes / REPAYMENTS;
    int32_t allowed = (int32_t)((float)bytes / interest->unit_bytes);
    interest->planned_units = allowed - fill_view(interest, survey, allowed - owed, last, next);
}

void rp_interest_spend(rp_interest *interest, size_t bytes)
{
    float unit_bytes = (float)bytes / (float)interest->planned_units;
    interest->unit_bytes += (unit_bytes - interest->unit_bytes) * UNIT_LEARNING_RATE;
    int64_t excess = (int64_t)bytes - RP_BUDGET_BYTES;
    interest->debt_bytes = (int32_t)RP_CLAMP(interest->debt_bytes + excess, 0, DEBT_BYTES_MAX);

    /* If even the least that the view allows is too much, the view has to give. */
    if (excess > 0 && interest->debt_bytes > DEBT_BORNE_BYTES)
        interest->reach = RP_MAX(interest->reach * REACH_SHRINKAGE, interest->distance * REACH_MIN);
    else if (interest->debt_bytes < RP_BUDGET_BYTES)
        interest->reach = RP_MIN(interest->reach * REACH_GROWTH, interest->distance);
}

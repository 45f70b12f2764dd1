#include "server/room/interest.h"

#include "proto/delta.h"
#include "proto/motion/vector.h"
#include "proto/update.h"

enum {
    URGENCIES = 64,
    UNAVOIDABLE = URGENCIES,
    HEAD_BYTES = 40, /* with the seat's own record */
    /* An update may have to go over the budget. The next ones make up for it, a part at a time. */
    REPAYMENTS = 4,
    DEBT_BORNE_BYTES = 8 * RP_BUDGET_BYTES,
    DEBT_BYTES_MAX = 30 * RP_BUDGET_BYTES,
};

/* So that one who walks along the edge does not come and go. */
static const float LEAVING_REACH = 1.05F;
static const float REACH_SHRINKAGE = 0.95F, REACH_GROWTH = 1.005F, REACH_MIN = 1.0F / 32;

typedef struct rp_candidate {
    const rp_entity *now, *last; /* `last` is NULL if the client has yet to be sent it */
    rp_acquaintance known;
    int32_t urgency;
    int32_t extra_bytes; /* if it is refreshed */
} candidate;

rp_interest *rp_interest_new(int32_t distance)
{
    rp_interest *interest = rp_alloc(sizeof *interest);
    interest->reach = interest->distance = (float)distance / RP_GRID_STEP;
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

/* Walks a list that is in order of id, for ids that only rise. */
#define SEEK(list, next, wanted)                                                                   \
    seek((list)->items, (list)->count, sizeof *(list)->items, next, wanted)

static inline const void *seek(const void *items, size_t count, size_t item_size, size_t *next,
                               int32_t id)
{
    for (; *next < count; ++*next) {
        const int32_t *item = (const void *)((const char *)items + *next * item_size);
        if (*item >= id) return *item == id ? item : NULL;
    }
    return NULL;
}

static int32_t urgency_of(const rp_interest *interest, const rp_location *place, float squared,
                          int32_t stale_ticks)
{
    float close = interest->reach / RP_CLOSE_PART_OF_REACH;
    if (place->weight == 0 || squared <= close * close || stale_ticks >= RP_STALE_TICKS_MAX)
        return UNAVOIDABLE;
    float urgency = (float)(stale_ticks * place->weight) * interest->reach / sqrtf(squared);
    return (int32_t)RP_MIN(urgency, URGENCIES - 1);
}

/* Returns the bytes that the update takes if none of them is refreshed. */
static int32_t list_candidates(const rp_interest *interest, rp_survey *survey,
                               const rp_view *baseline, const rp_view *last)
{
    const rp_view *view = survey->view;
    size_t next_known = 0, next_last = 0, next_base = 0;
    int32_t bytes = 0;
    survey->candidates.count = 0;
    rp_survey_find_near(survey, interest->centre, interest->reach * LEAVING_REACH);
    RP_EACH (const uint32_t, index, &survey->near) {
        const rp_entity *now = &view->entities.items[*index];
        const rp_location *place = &survey->places.items[*index];
        const rp_acquaintance *known = SEEK(&interest->known, &next_known, now->id);
        float squared = rp_squared_distance(interest->centre, place->x, place->z);
        bool is_familiar = known && known->generation == place->generation;
        if (!is_familiar && place->weight && squared > interest->reach * interest->reach) continue;

        candidate *c = RP_LIST_ADD(&survey->candidates);
        *c = (candidate){now, SEEK(&last->entities, &next_last, now->id),
                         is_familiar ? *known
                                     : (rp_acquaintance){now->id, place->generation, survey->tick},
                         UNAVOIDABLE};
        if (!baseline) continue;
        const rp_entity *base =
            baseline == last ? c->last : SEEK(&baseline->entities, &next_base, now->id);
        int32_t kept_bytes = baseline == last ? 0 : rp_delta_bytes(baseline, base, last, c->last);
        bytes += kept_bytes;
        if (c->last && rp_entities_are_equal(last, c->last, view, now)) continue;
        c->extra_bytes = rp_delta_bytes(baseline, base, view, now) - kept_bytes;
        bool is_impostor = c->last && (!is_familiar || c->last->kind != now->kind);
        if (is_impostor) continue;
        /* Not to be there at all is worse than to be a little out of date. */
        int32_t stale_ticks = survey->tick - c->known.right_at;
        c->urgency = urgency_of(interest, place, squared, stale_ticks);
        if (!c->last && c->urgency < URGENCIES / 2) c->urgency += URGENCIES / 4;
    }
    return bytes;
}

/* Events */

static void mark_mentions(rp_survey *survey, const rp_interest *interest)
{
    size_t next = 0;
    RP_EACH (const rp_mention, mention, &survey->mentions)
        survey->is_concerned.items[mention->event] |=
            SEEK(&interest->known, &next, mention->id) != NULL;
}

static void mark_sites(rp_survey *survey, const rp_interest *interest)
{
    RP_LIST_RESERVE(&survey->is_concerned, survey->sites.count);
    bool *is_concerned = survey->is_concerned.items;
    RP_EACH (const rp_event_site, site, &survey->sites)
        *is_concerned++ = site->is_placed
                              ? rp_squared_distance(interest->centre, site->x, site->z) <=
                                    interest->reach * interest->reach
                              : site->names_nobody;
}

/* Returns the bytes of all its events, old and new. */
static int32_t take_events(rp_interest *interest, const rp_survey *survey, rp_event_run events)
{
    int32_t bytes = 0;
    RP_EACH (const rp_event, event, &interest->events)
        bytes += rp_update_event_bytes(survey->schema, survey->tick, event);
    for (size_t i = 0; i < events.count; i++) {
        if (!survey->is_concerned.items[i]) continue;
        *RP_LIST_ADD(&interest->events) = events.items[i];
        bytes += survey->sites.items[i].bytes;
    }
    return bytes;
}

/* Choosing */

/* Returns the urgency at which the bytes run out, and leaves in `bytes` what there is for that one.
 * Counting by urgency does what a sort would, in one pass. */
static int32_t find_cut(const rp_survey *survey, int32_t *bytes)
{
    int32_t wanted[UNAVOIDABLE + 1] = {0};
    RP_EACH (const candidate, c, &survey->candidates) wanted[c->urgency] += c->extra_bytes;
    int32_t cut = UNAVOIDABLE;
    do *bytes -= wanted[cut--];
    while (cut >= 0 && wanted[cut] <= *bytes);
    return cut;
}

static void fill_view(rp_interest *interest, const rp_survey *survey, int32_t bytes,
                      const rp_view *last, rp_view *next)
{
    int32_t cut = find_cut(survey, &bytes);
    rp_acquaintance *known = interest->known.items;
    RP_EACH (const candidate, c, &survey->candidates) {
        bool is_refreshed = c->urgency > cut || (c->urgency == cut && c->extra_bytes <= bytes);
        if (is_refreshed && c->urgency == cut) bytes -= c->extra_bytes;
        if (is_refreshed) {
            known->right_at = survey->tick;
            rp_view_add_copy(next, survey->view, c->now);
        } else if (c->last) {
            rp_view_add_copy(next, last, c->last);
        }
        known++;
    }
}

void rp_interest_choose(rp_interest *interest, rp_survey *survey, rp_event_run events,
                        const rp_view *baseline, const rp_view *last, rp_view *next)
{
    const rp_entity *focus = rp_view_find(survey->view, interest->focus);
    if (focus) interest->centre = survey->places.items[focus - survey->view->entities.items];
    int32_t bytes = RP_BUDGET_BYTES - HEAD_BYTES - interest->debt_bytes / REPAYMENTS;
    bytes -= list_candidates(interest, survey, baseline, last);

    /* An event is of interest if it is about someone who was in view, or is now. */
    rp_survey_read_events(survey, events);
    mark_sites(survey, interest);
    mark_mentions(survey, interest);
    interest->known.count = 0;
    RP_EACH (const candidate, c, &survey->candidates) *RP_LIST_ADD(&interest->known) = c->known;
    mark_mentions(survey, interest);
    bytes -= take_events(interest, survey, events);

    fill_view(interest, survey, bytes, last, next);
}

/* If even the least that the view allows is too much, the view has to give. */
void rp_interest_spend(rp_interest *interest, size_t bytes)
{
    int64_t excess = (int64_t)bytes - RP_BUDGET_BYTES;
    interest->debt_bytes = (int32_t)RP_CLAMP(interest->debt_bytes + excess, 0, DEBT_BYTES_MAX);
    if (excess > 0 && interest->debt_bytes > DEBT_BORNE_BYTES)
        interest->reach = RP_MAX(interest->reach * REACH_SHRINKAGE, interest->distance * REACH_MIN);
    else if (interest->debt_bytes < RP_BUDGET_BYTES)
        interest->reach = RP_MIN(interest->reach * REACH_GROWTH, interest->distance);
}

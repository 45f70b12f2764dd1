#include "server/room/survey.h"

enum { WORD_BITS = 64 };

void rp_survey_free(rp_survey *survey)
{
    free(survey->landmarks.items);
    free(survey->spare.items);
    free(survey->along_x.before_edges.items);
    free(survey->along_z.before_edges.items);
    free(survey->everywhere.items);
    free(survey->sites.items);
    free(survey->mentions.items);
    free(survey->near.items);
    free(survey->candidates.items);
    free(survey->is_concerned.items);
}

/* Entities */

static void find_landmarks(rp_survey *survey, const rp_match *match, const rp_view *view)
{
    rp_landmarks before = survey->landmarks;
    survey->landmarks = survey->spare;
    survey->landmarks.count = 0;
    survey->spare = before;
    size_t next = 0;
    RP_EACH (const rp_entity, entity, &view->entities) {
        const int32_t *fields = rp_view_fields(view, entity);
        rp_landmark *landmark = RP_LIST_ADD(&survey->landmarks);
        *landmark =
            (rp_landmark){entity->id, match->rules->mode->locate(match, entity->kind, fields),
                          survey->edition, survey->edition};
        while (next < before.count && before.items[next].id < entity->id) next++;
        if (next == before.count) continue;
        const rp_landmark *was = &before.items[next];
        const rp_entity *old = &survey->view->entities.items[next];
        if (was->id != entity->id || old->kind != entity->kind ||
            was->at.generation != landmark->at.generation)
            continue;
        landmark->born_in = was->born_in;
        if (!memcmp(rp_view_fields(survey->view, old), fields,
                    entity->field_count * sizeof *fields))
            landmark->changed_in = was->changed_in;
    }
}

static size_t strip_at(const rp_strips *strips, float place)
{
    float strip = (place - strips->origin) / strips->width;
    return (size_t)RP_CLAMP(strip, 0, RP_STRIPS - 1);
}

static float coordinate(const rp_landmark *landmark, bool is_x)
{
    return (float)(is_x ? landmark->at.x : landmark->at.z);
}

static void cut_strips(rp_strips *strips, const rp_landmarks *landmarks, size_t words, bool is_x)
{
    float low = 0, high = 1;
    RP_EACH (const rp_landmark, landmark, landmarks) {
        low = RP_MIN(low, coordinate(landmark, is_x));
        high = RP_MAX(high, coordinate(landmark, is_x));
    }
    strips->origin = low;
    strips->width = (high - low) / RP_STRIPS;

    size_t all = (RP_STRIPS + 1) * words;
    RP_LIST_RESERVE(&strips->before_edges, all);
    uint64_t *sets = memset(strips->before_edges.items, 0, all * sizeof *sets);
    for (size_t i = 0; i < landmarks->count; i++) {
        size_t edge = strip_at(strips, coordinate(&landmarks->items[i], is_x)) + 1;
        sets[edge * words + i / WORD_BITS] |= UINT64_C(1) << i % WORD_BITS;
    }
    for (size_t i = words; i < all; i++) sets[i] |= sets[i - words];
}

void rp_survey_take(rp_survey *survey, const rp_match *match, const rp_view *view)
{
    survey->edition++;
    find_landmarks(survey, match, view);
    survey->schema = match->rules->mode->schema;
    survey->view = view;
    survey->tick = match->tick;
    survey->has_read_events = false;

    size_t words = survey->landmarks.count / WORD_BITS + 1;
    cut_strips(&survey->along_x, &survey->landmarks, words, true);
    cut_strips(&survey->along_z, &survey->landmarks, words, false);
    for (survey->everywhere.count = 0; survey->everywhere.count < words;)
        *RP_LIST_ADD(&survey->everywhere) = 0;
    for (size_t i = 0; i < survey->landmarks.count; i++)
        survey->everywhere.items[i / WORD_BITS] |=
            (uint64_t)(survey->landmarks.items[i].at.weight == 0) << i % WORD_BITS;
}

typedef struct {
    const uint64_t *before_start, *before_end;
} band;

static band band_round(const rp_strips *strips, size_t words, int32_t centre, float distance)
{
    const uint64_t *sets = strips->before_edges.items;
    return (band){sets + words * strip_at(strips, (float)centre - distance),
                  sets + words * (strip_at(strips, (float)centre + distance) + 1)};
}

void rp_survey_find_near(rp_survey *survey, rp_location centre, float distance)
{
    size_t words = survey->everywhere.count, found = 0;
    band x = band_round(&survey->along_x, words, centre.x, distance);
    band z = band_round(&survey->along_z, words, centre.z, distance);
    RP_LIST_RESERVE(&survey->near, survey->landmarks.count);
    for (size_t word = 0; word < words; word++) {
        uint64_t in_square = (x.before_end[word] ^ x.before_start[word]) &
                             (z.before_end[word] ^ z.before_start[word]);
        for (uint64_t set = in_square | survey->everywhere.items[word]; set; set &= set - 1) {
            size_t index = word * WORD_BITS + (size_t)__builtin_ctzll(set);
            const rp_location *at = &survey->landmarks.items[index].at;
            survey->near.items[found] = (uint32_t)index;
            found += (size_t)(rp_squared_distance(centre, at->x, at->z) <= distance * distance) |
                     (at->weight == 0);
        }
    }
    survey->near.count = found;
}

/* Events */

static void read_event(rp_survey *survey, const rp_event *event)
{
    rp_event_site site = {.names_nobody = true};
    const int32_t *value = event->fields;
    RP_EACH (const rp_field, field, &survey->schema->events.items[event->kind].fields) {
        if (*value && strcmp(field->type, "entity") == 0) {
            *RP_LIST_ADD(&survey->mentions) = (rp_mention){*value, (uint32_t)survey->sites.count};
            site.names_nobody = false;
        } else if (strcmp(field->name, "x") == 0) {
            site.x = *value;
            site.is_placed = true;
        } else if (strcmp(field->name, "z") == 0) {
            site.z = *value;
        }
        value++;
    }
    *RP_LIST_ADD(&survey->sites) = site;
}

static int compare_mentions(const void *a, const void *b)
{
    return RP_COMPARE(((const rp_mention *)a)->id, ((const rp_mention *)b)->id);
}

static void read_events(rp_survey *survey, rp_event_run events)
{
    survey->has_read_events = true;
    survey->sites.count = survey->mentions.count = 0;
    RP_EACH (const rp_event, event, &events) read_event(survey, event);
    RP_LIST_SORT(&survey->mentions, compare_mentions);
    uint32_t next = 0;
    RP_EACH (rp_landmark, landmark, &survey->landmarks) {
        while (next < survey->mentions.count && survey->mentions.items[next].id < landmark->id)
            next++;
        landmark->first_mention = next;
    }
}

void rp_survey_mark_events_near(rp_survey *survey, rp_event_run events, rp_location centre,
                                float distance)
{
    if (!survey->has_read_events || survey->sites.count != events.count)
        read_events(survey, events);
    RP_LIST_RESERVE(&survey->is_concerned, events.count);
    bool *is_concerned = survey->is_concerned.items;
    RP_EACH (const rp_event_site, site, &survey->sites) {
        bool is_near = rp_squared_distance(centre, site->x, site->z) <= distance * distance;
        *is_concerned++ = site->is_placed ? is_near : site->names_nobody;
    }
}

static void mark_mentions(rp_survey *survey, size_t first, int32_t id)
{
    const rp_mention *mentions = survey->mentions.items;
    for (size_t i = first; i < survey->mentions.count && mentions[i].id == id; i++)
        survey->is_concerned.items[mentions[i].event] = true;
}

void rp_survey_mark_events_about(rp_survey *survey, const rp_landmark *landmark)
{
    mark_mentions(survey, landmark->first_mention, landmark->id);
}

void rp_survey_mark_events_about_id(rp_survey *survey, int32_t id)
{
    size_t low = 0;
    for (size_t high = survey->mentions.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (survey->mentions.items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    mark_mentions(survey, low, id);
}

#include "server/room/survey.h"

#include "proto/update.h"

void rp_survey_free(rp_survey *survey)
{
    free(survey->places.items);
    free(survey->sites.items);
    free(survey->mentions.items);
    free(survey->near.items);
    free(survey->candidates.items);
    free(survey->is_concerned.items);
}

void rp_survey_take(rp_survey *survey, const rp_match *match, const rp_view *view)
{
    const rp_mode *mode = match->rules->mode;
    survey->schema = mode->schema;
    survey->view = view;
    survey->tick = match->tick;
    survey->has_read_events = false;
    survey->places.count = 0;
    RP_EACH (const rp_entity, entity, &view->entities)
        *RP_LIST_ADD(&survey->places) =
            mode->locate(match, entity->kind, rp_view_fields(view, entity));
}

static void read_event(rp_survey *survey, const rp_event *event)
{
    rp_event_site site = {.names_nobody = true,
                          .bytes = rp_update_event_bytes(survey->schema, survey->tick, event)};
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

void rp_survey_read_events(rp_survey *survey, rp_event_run events)
{
    if (survey->has_read_events && survey->sites.count == events.count) return;
    survey->has_read_events = true;
    survey->sites.count = survey->mentions.count = 0;
    RP_EACH (const rp_event, event, &events) read_event(survey, event);
    RP_LIST_SORT(&survey->mentions, compare_mentions);
}

/* Viewers are few, so a plain pass for each costs about what a grid would, and it finds the
 * entities in order of id. It has no branch to mispredict. */
void rp_survey_find_near(rp_survey *survey, rp_location centre, float distance)
{
    RP_LIST_RESERVE(&survey->near, survey->places.count);
    uint32_t *near = survey->near.items;
    const rp_location *places = survey->places.items;
    size_t found = 0;
    for (size_t i = 0, count = survey->places.count; i < count; i++) {
        near[found] = (uint32_t)i;
        found +=
            (size_t)(rp_squared_distance(centre, places[i].x, places[i].z) <= distance * distance) |
            (places[i].weight == 0);
    }
    survey->near.count = found;
}

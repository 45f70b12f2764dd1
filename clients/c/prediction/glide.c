#include "clients/c/prediction/glide.h"

#include "proto/protocol.h"

#include <string.h>

void rp_glides_free(rp_glides *glides)
{
    free(glides->bodies.items);
    free(glides->spare.items);
}

static int32_t towards(int32_t from, int32_t to, double part)
{
    return (int32_t)(from + ((double)to - from) * part);
}

static void advance(rp_glide *glide, rp_point told, int32_t last_tick, int32_t tick)
{
    if (memcmp(&told, &glide->told, sizeof told) != 0) {
        glide->arrives_at = last_tick + RP_MIN(tick - glide->told_at, RP_STALE_TICKS_MAX);
        glide->told = told;
        glide->told_at = tick;
    }
    double part = (double)(tick - last_tick) / (RP_MAX(glide->arrives_at, tick) - last_tick);
    rp_point from = glide->shown;
    glide->shown = (rp_point){towards(from.x, told.x, part), towards(from.y, told.y, part),
                              towards(from.z, told.z, part)};
}

static double ground_distance(const int32_t *a, const int32_t *b, rp_xyz_fields at)
{
    return hypot((double)a[at.x] - b[at.x], (double)a[at.z] - b[at.z]) * RP_GRID_STEP;
}

void rp_glides_apply(rp_glides *glides, const rp_layout *at, int32_t self, int32_t close,
                     int32_t tick, rp_view *view)
{
    const rp_entity *me = rp_view_find(view, self);
    const int32_t *mine = me && me->kind == at->body.kind ? rp_view_fields(view, me) : NULL;
    rp_xyz_fields feet = at->body.feet;
    size_t next = 0, count = tick > glides->tick ? glides->bodies.count : 0;
    glides->spare.count = 0;
    RP_EACH (const rp_entity, entity, &view->entities) {
        if (entity->kind != at->body.kind) continue;
        int32_t *fields = view->values.items + entity->first_value;
        rp_point told = {fields[feet.x], fields[feet.y], fields[feet.z]};
        rp_glide *glide = RP_LIST_ADD(&glides->spare);
        *glide = (rp_glide){entity->id, fields[at->body.life], told, told, tick, tick};

        while (next < count && glides->bodies.items[next].id < entity->id) next++;
        const rp_glide *before = next < count ? &glides->bodies.items[next] : NULL;
        if (!before || before->id != glide->id || before->life != glide->life ||
            (mine && ground_distance(mine, fields, feet) <= close))
            continue;
        *glide = *before;
        advance(glide, told, glides->tick, tick);
        fields[feet.x] = glide->shown.x;
        fields[feet.y] = glide->shown.y;
        fields[feet.z] = glide->shown.z;
    }
    rp_glide_list done = glides->spare;
    glides->spare = glides->bodies;
    glides->bodies = done;
    glides->tick = tick;
}

#include "clients/c/prediction/prediction.h"

#include "clients/c/prediction/glide.h"
#include "clients/c/prediction/self.h"

struct rp_prediction {
    rp_rulebook book;
    rp_layout at;
    rp_timeline timeline;
    rp_glides glides;
    rp_self self;
    rp_figures figures;
    rp_scene scene;
};

static const rp_value *find_rules(const rp_value *pack, const char *id)
{
    const rp_value *listed = rp_value_get(pack, "rules");
    for (size_t i = 0; i < rp_value_count(listed); i++)
        if (rp_value_is_text(rp_value_get(rp_value_at(listed, i), "id"), id))
            return rp_value_at(listed, i);
    return NULL;
}

rp_prediction *rp_prediction_new(const rp_value *pack, const char *rules, const rp_mirror *mirror)
{
    rp_prediction *prediction = rp_alloc(sizeof *prediction);
    if (rp_prediction_restart(prediction, mirror) &&
        rp_rulebook_read(&prediction->book, pack, find_rules(pack, rules)))
        return prediction;
    free(prediction);
    return NULL;
}

void rp_prediction_free(rp_prediction *prediction)
{
    if (!prediction) return;
    rp_rulebook_free(&prediction->book);
    rp_timeline_free(&prediction->timeline);
    rp_glides_free(&prediction->glides);
    free(prediction->figures.items);
    free(prediction);
}

bool rp_prediction_restart(rp_prediction *prediction, const rp_mirror *mirror)
{
    prediction->timeline.count = prediction->glides.bodies.count = 0;
    prediction->self = (rp_self){0};
    return rp_layout_find(&prediction->at, mirror);
}

bool rp_prediction_update(rp_prediction *prediction, const rp_mirror *mirror, const rp_pacer *pacer)
{
    rp_timeline *timeline = &prediction->timeline;
    rp_rulebook_follow_doors(&prediction->book, &prediction->at, mirror);
    rp_timeline_add(timeline, mirror->tick, &mirror->view, pacer->seen_time);
    if (prediction->book.view_distance)
        rp_glides_apply(&prediction->glides, &prediction->at,
                        mirror->own.fields[prediction->at.own.body],
                        prediction->book.view_distance / RP_CLOSE_PART_OF_REACH, mirror->tick,
                        &timeline->views[0].view);
    return rp_self_reconcile(&prediction->self,
                             &(rp_self_context){&prediction->at, &prediction->book, pacer}, mirror,
                             timeline->count > 1 ? &timeline->views[1].view : NULL);
}

const rp_scene *rp_prediction_scene(rp_prediction *prediction, const rp_pacer *pacer)
{
    if (!prediction->self.is_known) return NULL;
    rp_figures *figures = &prediction->figures;
    rp_timeline_show(&prediction->timeline, &prediction->at, &prediction->book, pacer->seen_time,
                     figures);
    rp_scene *scene = &prediction->scene;
    *scene = (rp_scene){
        .figures = figures->items, .count = figures->count, .seen_tick = pacer->seen_time};
    scene->self = rp_scene_find(scene, prediction->self.id);
    if (!scene->self) return NULL;
    rp_self_show(&prediction->self, &(rp_self_context){&prediction->at, &prediction->book, pacer},
                 &figures->items[scene->self - figures->items], scene);
    return scene;
}

static int compare_id(const void *id, const void *figure)
{
    return RP_COMPARE(*(const int32_t *)id, ((const rp_figure *)figure)->id);
}

const rp_figure *rp_scene_find(const rp_scene *scene, int32_t id)
{
    if (!scene || scene->count == 0) return NULL;
    return bsearch(&id, scene->figures, scene->count, sizeof(rp_figure), compare_id);
}

#include "clients/c/prediction/timeline.h"

#include "proto/motion/angle.h"

#include <string.h>

void rp_timeline_free(rp_timeline *timeline)
{
    for (size_t i = 0; i < RP_TIMELINE_VIEWS; i++) rp_view_free(&timeline->views[i].view);
}

/* The newest view that is not after that time, or else the oldest. */
static size_t view_at(const rp_timeline *timeline, double time)
{
    size_t index = 0;
    while (index + 1 < timeline->count && timeline->views[index].tick > time) index++;
    return index;
}

#define COPY_LIST(to, from)                                                                        \
    do {                                                                                           \
        RP_LIST_RESERVE(to, (from)->count);                                                        \
        (to)->count = (from)->count;                                                               \
        if ((to)->count) memcpy((to)->items, (from)->items, (to)->count * sizeof *(to)->items);    \
    } while (0)

void rp_timeline_add(rp_timeline *timeline, int32_t tick, const rp_view *view, double seen_time)
{
    rp_dated_view *views = timeline->views;
    if (tick < views[0].tick) timeline->count = 0;
    if (timeline->count == 0 || tick > views[0].tick) {
        size_t kept = RP_MIN(view_at(timeline, seen_time) + 1, RP_TIMELINE_VIEWS - 1);
        kept = RP_MIN(kept, timeline->count);
        rp_dated_view spare = views[kept];
        memmove(views + 1, views, kept * sizeof *views);
        views[0] = spare;
        timeline->count = kept + 1;
    }
    views[0].tick = tick;
    COPY_LIST(&views[0].view.entities, &view->entities);
    COPY_LIST(&views[0].view.values, &view->values);
}

void rp_figure_place(rp_figure *figure, rp_vec place)
{
    figure->x = place.x;
    figure->y = place.y;
    figure->z = place.z;
}

void rp_figure_turn(rp_figure *figure, int32_t from, int32_t to, double part)
{
    int32_t turn = (int32_t)(((uint32_t)to - (uint32_t)from + RP_HALF_TURN) % RP_TURN);
    double angle = from + (turn - RP_HALF_TURN) * part;
    figure->facing = fmod(angle + RP_TURN, RP_TURN) * (2 * M_PI / RP_TURN);
}

/* With `part` below 0, this carries on the motion from `other` to `base`. */
static void show_body(rp_figure *figure, const rp_layout *at, const rp_view *other, double part)
{
    const int32_t *base = figure->fields;
    const rp_entity *entity = rp_view_find(other, figure->id);
    const int32_t *later =
        entity && entity->kind == figure->kind ? rp_view_fields(other, entity) : base;
    if (later[at->body.life] != base[at->body.life]) later = base;

    rp_point from = rp_layout_point(base, at->body.feet);
    rp_point way = rp_point_sub(rp_layout_point(later, at->body.feet), from);
    rp_vec feet = rp_vec_along(rp_vec_of(from), rp_vec_of(way), part);
    feet.y = RP_MAX(feet.y, 0);
    rp_figure_place(figure, feet);
    rp_figure_turn(figure, base[at->body.facing], later[at->body.facing], RP_MAX(part, 0));
}

static void show_projectile(rp_figure *figure, const rp_layout *at, const rp_rulebook *book,
                            double age)
{
    const int32_t *fields = figure->fields;
    const rp_weapon_rules *weapon = rp_rulebook_weapon(book, fields[at->projectile.weapon]);
    rp_xyz_fields speed_at = at->projectile.speed;
    rp_vec speed =
        rp_vec_of((rp_point){fields[speed_at.x], fields[speed_at.y], fields[speed_at.z]});
    rp_vec centre =
        rp_vec_along(rp_vec_of(rp_layout_point(fields, at->projectile.origin)), speed, age);
    if (weapon) centre.y -= rp_metres(weapon->shot_gravity) * age * age / 2;
    rp_figure_place(figure, centre);
    int32_t heading = rp_angle_of(speed);
    rp_figure_turn(figure, heading, heading, 0);
}

static rp_figure *add_figure(rp_figures *figures, const rp_view *view, const rp_entity *entity)
{
    rp_figure *figure = RP_LIST_ADD(figures);
    *figure = (rp_figure){entity->id, entity->kind, rp_view_fields(view, entity)};
    return figure;
}

/* Projectiles come from the view after the moment, so that none is shown beyond what stopped it.
 * Returns the first entity that it has not looked at. */
static size_t show_projectiles(const rp_view *view, size_t next, int64_t before_id,
                               const rp_layout *at, const rp_rulebook *book, double time,
                               rp_figures *figures)
{
    for (; next < view->entities.count && view->entities.items[next].id < before_id; next++) {
        const rp_entity *entity = &view->entities.items[next];
        if (entity->kind != at->projectile.kind) continue;
        double age = time - rp_view_fields(view, entity)[at->projectile.launched_at];
        if (age >= 0) show_projectile(add_figure(figures, view, entity), at, book, age);
    }
    return next;
}

void rp_timeline_show(const rp_timeline *timeline, const rp_layout *at, const rp_rulebook *book,
                      double time, rp_figures *figures)
{
    const rp_dated_view *base = &timeline->views[view_at(timeline, time)];
    const rp_dated_view *next = base > timeline->views ? base - 1 : base;
    const rp_dated_view *other = next == base && timeline->count > 1 ? base + 1 : next;
    time = RP_MAX(time, base->tick);
    double part = other == base ? 0 : (time - base->tick) / (other->tick - base->tick);

    figures->count = 0;
    size_t shot = 0;
    RP_EACH (const rp_entity, entity, &base->view.entities) {
        if (entity->kind == at->projectile.kind) continue;
        shot = show_projectiles(&next->view, shot, entity->id, at, book, time, figures);
        rp_figure *figure = add_figure(figures, &base->view, entity);
        if (entity->kind == at->body.kind) show_body(figure, at, &other->view, part);
        if (entity->kind == at->pickup.kind)
            rp_figure_place(figure, rp_vec_of(rp_layout_point(figure->fields, at->pickup.at)));
    }
    show_projectiles(&next->view, shot, INT64_MAX, at, book, time, figures);
}

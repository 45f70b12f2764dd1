/* Every body has planned. Now each is blocked and then moves, each pass reading only what the one
 * before wrote. So no body gains by coming earlier in the list. */
#include "server/game/arena/step.h"
#include "server/game/arena/triggers.h"

enum { WALKER_CELL_BITS = 18 /* 4 m */ };

/* Shared equally, for each row of cells around a walker. Only a heap of thousands comes to it, in
 * which each would otherwise give way to all. */
enum { NEIGHBOURS_PER_STEP_MAX = 1 << 22 };

/* Returns the largest radius. */
static int32_t list_walkers(rp_arena *arena)
{
    int32_t radius_max = 0;
    arena->walkers.count = 0;
    RP_LIST_RESERVE(&arena->walkers, arena->bodies.count);
    rp_grid_reset(&arena->walker_grid);
    RP_EACH (rp_body, body, &arena->bodies) {
        if (!body->alive) continue;
        rp_body_walker *listed = RP_LIST_ADD(&arena->walkers);
        *listed = (rp_body_walker){
            .walker = {.feet = rp_body_feet(body),
                       .size = body->type->size,
                       .motion = rp_point_sub(body->plan.end, rp_body_feet(body)),
                       .rank = (int64_t)body->life.facing << 32 | body->who.id},
            .climb = body->plan.climb,
            .body = (uint32_t)(body - arena->bodies.items),
        };
        rp_grid_add(&arena->walker_grid, rp_body_feet(body), listed);
        radius_max = RP_MAX(radius_max, body->type->size.radius);
    }
    return radius_max;
}

/* In a big crowd, much depends on neighbours on the ground being neighbours in memory. */
static void sort_walkers(rp_arena *arena)
{
    rp_grid_sort(&arena->walker_grid, WALKER_CELL_BITS);
    arena->walker_grid.row_max = NEIGHBOURS_PER_STEP_MAX / RP_MAX(arena->walkers.count, 1);
    arena->sorted_walkers.count = 0;
    RP_LIST_RESERVE(&arena->sorted_walkers, arena->walkers.count);
    RP_EACH (rp_grid_point, point, &arena->walker_grid.sorted) {
        rp_body_walker *moved = RP_LIST_ADD(&arena->sorted_walkers);
        *moved = *(rp_body_walker *)point->item;
        point->item = &moved->walker;
    }
}

static void block(rp_arena *arena)
{
    int32_t radius_max = list_walkers(arena);
    sort_walkers(arena);
    RP_EACH (const rp_body_walker, each, &arena->sorted_walkers) {
        rp_point *end = &arena->bodies.items[each->body].plan.end;
        __builtin_prefetch(end, 1); /* bodies are not in the grid's order */
        rp_found near =
            rp_grid_find(&arena->walker_grid, rp_walker_surroundings(&each->walker, radius_max));
        if (near.count > 1)
            rp_walker_give_way(&each->walker, arena->world, each->climb, near.items, near.count,
                               end);
    }
}

static void move(rp_arena *arena, rp_body *body)
{
    rp_mover *mover = &body->life.mover;
    rp_point from = mover->feet;
    rp_mover_move(mover, body->plan);
    if (arena->match.script) rp_zones_note_arrival(arena, body, &from);
    if (body->plan.climb < 0 && rp_mover_is_grounded(mover, arena->world, body->type->size))
        RP_EMIT(&arena->match, RP_EVENT_LAND, body->who.id);
}

void rp_bodies_move(rp_arena *arena)
{
    if (arena->rules->bodies_block) block(arena);
    rp_frame *frame = rp_history_advance(&arena->history, arena->rewind_max);
    RP_EACH (rp_body, body, &arena->bodies) {
        if (body->alive) move(arena, body);
        if (!frame) continue;
        *RP_LIST_ADD(&frame->poses) =
            (rp_pose){body->who.id, body->lives_lived, rp_body_feet(body)};
    }
    if (frame) rp_history_measure(&arena->history, 0);
    rp_bodies_changed(arena);
}

#include "server/game/arena/bodies.h"

#include "server/game/arena/ids.h"

/* Bodies are searched for within a weapon's reach, and players within an NPC's sight. */
enum { BODY_CELL_BITS = 18 /* 4 m */, PLAYER_CELL_BITS = 20 /* 16 m */ };

rp_body *rp_body_find(const rp_arena *arena, int32_t id)
{
    return RP_FIND_ID(&arena->bodies, id);
}

rp_body *rp_body_of_seat(const rp_arena *arena, int seat)
{
    return rp_body_find(arena, arena->seat_bodies.items[seat]);
}

const rp_body *rp_body_target(const rp_arena *arena, const rp_body *body)
{
    const rp_body *target = rp_body_find(arena, body->brain.target);
    return target && target->alive && target->lives_lived == body->brain.target_life ? target
                                                                                     : NULL;
}

rp_body *rp_body_add(rp_arena *arena, const rp_body_type *type, int32_t side, int32_t player)
{
    rp_body *body = RP_LIST_ADD(&arena->bodies);
    *body = (rp_body){
        .who = {arena->next_id++, side, player}, .type = type, .health_max = type->health};
    rp_bodies_changed(arena);
    return body;
}

void rp_body_remove(rp_arena *arena, rp_body *body)
{
    const rp_body *last = &arena->bodies.items[--arena->bodies.count];
    memmove(body, body + 1, (size_t)(last - body) * sizeof *body);
    rp_bodies_changed(arena);
}

rp_capsule rp_capsule_of(rp_point feet, rp_size size)
{
    return (rp_capsule){
        rp_vec_of(rp_point_add(feet, (rp_point){0, size.radius, 0})),
        rp_vec_of(rp_point_add(feet, (rp_point){0, size.height - size.radius, 0})),
        rp_metres(size.radius),
    };
}

rp_body_state rp_body_state_of(const rp_arena *arena, const rp_body *body)
{
    return body->alive ? rp_life_state(&body->life, arena->match.tick) : RP_STATE_DEAD;
}

bool rp_body_is_safe(const rp_arena *arena, const rp_body *body)
{
    return arena->match.tick < body->life.safe_until;
}

bool rp_can_hurt(const rp_arena *arena, const rp_identity *attacker, const rp_body *target)
{
    if (arena->match.stage != RP_STAGE_PLAYING || attacker->id == target->who.id) return false;
    if (attacker->side != target->who.side) return true;
    if (attacker->side == RP_NPC_SIDE) return arena->rules->friendly_fire.npcs;
    return arena->rules->friendly_fire.players && attacker->player != target->who.player;
}

int rp_body_compare(const rp_body *a, const rp_body *b)
{
    rp_point apart = rp_point_sub(rp_body_feet(a), rp_body_feet(b));
    const int32_t differences[] = {apart.x, apart.z, apart.y, a->life.facing - b->life.facing};
    for (size_t i = 0; i < RP_COUNT(differences); i++)
        if (differences[i] != 0) return RP_COMPARE(differences[i], 0);
    return RP_COMPARE(a->who.id, b->who.id);
}

static int compare_listed(const void *a, const void *b)
{
    return rp_body_compare(*(rp_body *const *)a, *(rp_body *const *)b);
}

void rp_bodies_sort(rp_body_list *bodies)
{
    RP_LIST_SORT(bodies, compare_listed);
}

void rp_bodies_changed(rp_arena *arena)
{
    arena->body_grid_is_current = false;
    arena->player_grid_is_current = false;
}

rp_found rp_bodies_near(rp_arena *arena, rp_box area)
{
    if (!arena->body_grid_is_current) {
        rp_grid_reset(&arena->body_grid);
        arena->radius_max = 0;
        RP_EACH (rp_body, body, &arena->bodies) {
            if (!body->alive) continue;
            rp_grid_add(&arena->body_grid, rp_body_feet(body), body);
            arena->radius_max = RP_MAX(arena->radius_max, body->type->size.radius);
        }
        rp_grid_sort(&arena->body_grid, BODY_CELL_BITS);
        arena->body_grid_is_current = true;
    }
    return rp_grid_find(&arena->body_grid,
                        rp_box_around(area.min, area.max, arena->radius_max + 1));
}

rp_found rp_players_near(rp_arena *arena, rp_box area)
{
    if (!arena->player_grid_is_current) {
        rp_grid_reset(&arena->player_grid);
        RP_EACH (rp_body, body, &arena->bodies)
            if (body->alive && rp_body_is_player(body))
                rp_grid_add(&arena->player_grid, rp_body_feet(body), body);
        rp_grid_sort(&arena->player_grid, PLAYER_CELL_BITS);
        arena->player_grid_is_current = true;
    }
    return rp_grid_find(&arena->player_grid, area);
}

#include "server/game/arena/view.h"

#include "server/game/arena/bodies.h"
#include "server/game/common/script.h"

static int32_t shown(int64_t count)
{
    return (int32_t)RP_MIN(count, INT32_MAX);
}

static void show_match(const rp_arena *arena, rp_view *view)
{
    int32_t *fields = rp_view_add(view, &rp_arena_schema, RP_MATCH_ID, RP_KIND_MATCH);
    fields[RP_MATCH_STAGE] = (int32_t)arena->match.stage;
    fields[RP_MATCH_DEADLINE] = arena->deadline;
    fields[RP_MATCH_WAVE] = arena->waves_sent;
    fields[RP_MATCH_WAVES] = (int32_t)arena->rules->waves.count;
    fields[RP_MATCH_LIVES] = arena->lives;

    for (int32_t team = 1; arena->rules->sides == RP_SIDES_TEAMS && team <= arena->rules->teams;
         team++) {
        fields = rp_view_add(view, &rp_arena_schema, RP_FIRST_TEAM_ID + team - 1, RP_KIND_TEAM);
        fields[RP_TEAM_SCORE] = shown(arena->team_scores[team]);
        fields[RP_TEAM_SIDE] = team;
    }
}

static void show_pickup(const rp_arena *arena, size_t index, rp_view *view)
{
    const rp_pickup_place *place = &arena->rules->map->pickups.items[index];
    int32_t *fields =
        rp_view_add(view, &rp_arena_schema, RP_FIRST_PICKUP_ID + (int32_t)index, RP_KIND_PICKUP);
    fields[RP_PICKUP_AVAILABLE] = arena->match.tick >= arena->pickups_back_at.items[index];
    fields[RP_PICKUP_TYPE] = place->type->entry.index;
    fields[RP_PICKUP_X] = rp_grid(place->at.x);
    fields[RP_PICKUP_Y] = rp_grid(place->at.y);
    fields[RP_PICKUP_Z] = rp_grid(place->at.z);
}

static void show_door(const rp_arena *arena, size_t index, rp_view *view)
{
    const rp_arena_map *map = arena->rules->map;
    int32_t *fields =
        rp_view_add(view, &rp_arena_schema, rp_first_door_id(map) + (int32_t)index, RP_KIND_DOOR);
    fields[RP_DOOR_OPEN] = arena->doors.open >> index & 1;
    fields[RP_DOOR_BOX] = (int32_t)(map->doors.items[index] - map->walls.items);
}

static void show_body(const rp_arena *arena, const rp_body *body, rp_view *view)
{
    int32_t *fields = rp_view_add(view, &rp_arena_schema, body->who.id, RP_KIND_BODY);
    fields[RP_BODY_X] = rp_grid(rp_body_feet(body).x);
    fields[RP_BODY_Y] = rp_grid(rp_body_feet(body).y);
    fields[RP_BODY_Z] = rp_grid(rp_body_feet(body).z);
    fields[RP_BODY_FACING] = body->life.facing;
    fields[RP_BODY_STATE] = (int32_t)rp_body_state_of(arena, body);
    fields[RP_BODY_HEALTH] = body->life.health;
    fields[RP_BODY_HEALTH_MAX] = body->health_max;
    fields[RP_BODY_WEAPON] = rp_index_of(rp_body_weapon(body));
    fields[RP_BODY_LIFE] = body->lives_lived;
    fields[RP_BODY_SAFE] = rp_body_is_safe(arena, body);
    fields[RP_BODY_TYPE] = body->type->entry.index;
    fields[RP_BODY_SIDE] = body->who.side;
    fields[RP_BODY_SEAT] = RP_NO_SEAT;
    if (!rp_body_is_player(body)) return;

    const rp_arena_player *player = &arena->players.items[body->who.player];
    fields[RP_BODY_SEAT] = player->seat;
    fields[RP_BODY_SCORE] = shown(player->tally.score);
    fields[RP_BODY_KILLS] = shown(player->tally.kills);
    fields[RP_BODY_DEATHS] = shown(player->tally.deaths);
}

/* None of this changes in flight, so a projectile is sent at its launch and its end only. */
static void show_projectile(const rp_projectile *projectile, rp_view *view)
{
    int32_t *fields = rp_view_add(view, &rp_arena_schema, projectile->id, RP_KIND_PROJECTILE);
    fields[RP_PROJECTILE_X] = rp_grid(projectile->origin.x);
    fields[RP_PROJECTILE_Y] = rp_grid(projectile->origin.y);
    fields[RP_PROJECTILE_Z] = rp_grid(projectile->origin.z);
    fields[RP_PROJECTILE_SPEED_X] = projectile->velocity.x;
    fields[RP_PROJECTILE_SPEED_Y] = projectile->velocity.y;
    fields[RP_PROJECTILE_SPEED_Z] = projectile->velocity.z;
    fields[RP_PROJECTILE_LAUNCHED_AT] = projectile->launched_at;
    fields[RP_PROJECTILE_WEAPON] = projectile->weapon->entry.index;
    fields[RP_PROJECTILE_OWNER] = projectile->owner.id;
}

void rp_arena_view(const rp_match *match, int seat, rp_view *view)
{
    (void)seat;
    const rp_arena *arena = (const rp_arena *)match;
    show_match(arena, view);
    for (size_t i = 0; i < arena->pickups_back_at.count; i++) show_pickup(arena, i, view);
    for (size_t i = 0; i < arena->rules->map->doors.count; i++) show_door(arena, i, view);

    /* Bodies and projectiles draw ids from one counter, so the two lists are merged. */
    size_t next = 0;
    const rp_projectile *projectiles = arena->projectiles.items;
    RP_EACH (const rp_body, body, &arena->bodies) {
        while (next < arena->projectiles.count && projectiles[next].id < body->who.id)
            show_projectile(&projectiles[next++], view);
        show_body(arena, body, view);
    }
    while (next < arena->projectiles.count) show_projectile(&projectiles[next++], view);
    if (match->script) rp_script_view(match->script, view);
}

/* With the body in the view, this is all that a client needs to predict itself exactly. */
void rp_arena_own(const rp_match *match, int seat, rp_own *own)
{
    const rp_body *body = rp_body_of_seat((const rp_arena *)match, seat);
    const rp_life *life = &body->life;
    int32_t *fields = own->fields;
    fields[RP_OWN_X_REST] = rp_grid_rest(life->mover.feet.x);
    fields[RP_OWN_Y_REST] = rp_grid_rest(life->mover.feet.y);
    fields[RP_OWN_Z_REST] = rp_grid_rest(life->mover.feet.z);
    fields[RP_OWN_RISE] = life->mover.rise;
    fields[RP_OWN_ENERGY] = life->energy_sixtieths / RP_TICK_HZ;
    fields[RP_OWN_ENERGY_REST] = life->energy_sixtieths % RP_TICK_HZ;
    fields[RP_OWN_ATTACK_READY_AT] = life->attack.ends_at;
    fields[RP_OWN_ATTACK_PEAK_AT] = life->attack.peak_at;
    fields[RP_OWN_COMBO_STEP] = life->attack.combo_step;
    fields[RP_OWN_PUSH_X] = life->mover.push.x;
    fields[RP_OWN_PUSH_Z] = life->mover.push.z;
    fields[RP_OWN_PUSH_TICKS] = life->mover.push_ticks;
    fields[RP_OWN_STUNNED_UNTIL] = life->stunned_until;
    fields[RP_OWN_DODGE_HEADING] = life->dodge_heading;
    fields[RP_OWN_DODGE_ENDS_AT] = life->dodge_ends_at;
    fields[RP_OWN_DODGE_READY_AT] = life->dodge_ready_at;
    fields[RP_OWN_RESPAWN_AT] = body->respawn_at;
    fields[RP_OWN_BODY] = body->who.id;
    fields[RP_OWN_SLOT] = life->slot;
    fields[RP_OWN_WANTED_SLOT] = life->wanted_slot;
    for (int slot = 0; slot < RP_SLOTS_MAX; slot++)
        fields[RP_OWN_WEAPON_1 + slot] = rp_index_of(body->weapons[slot]);
}

static int32_t flown(int32_t origin, int32_t speed, int64_t ticks)
{
    return origin + (int32_t)(speed * ticks / RP_GRID_STEP);
}

rp_location rp_arena_locate(const rp_match *match, int kind, const int32_t *fields)
{
    enum { THING = 1, PLAYER = 2 };
    if (kind == RP_KIND_BODY)
        return (rp_location){fields[RP_BODY_X], fields[RP_BODY_Z],
                             fields[RP_BODY_SEAT] == RP_NO_SEAT ? THING : PLAYER,
                             fields[RP_BODY_LIFE]};
    if (kind == RP_KIND_PICKUP)
        return (rp_location){fields[RP_PICKUP_X], fields[RP_PICKUP_Z], THING};
    if (kind != RP_KIND_PROJECTILE) return (rp_location){0};

    /* It is soon over, so it is no use late. */
    int32_t age = match->tick - fields[RP_PROJECTILE_LAUNCHED_AT];
    return (rp_location){flown(fields[RP_PROJECTILE_X], fields[RP_PROJECTILE_SPEED_X], age),
                         flown(fields[RP_PROJECTILE_Z], fields[RP_PROJECTILE_SPEED_Z], age),
                         2 * PLAYER};
}

int32_t rp_arena_focus(const rp_match *match, int seat)
{
    return ((const rp_arena *)match)->seat_bodies.items[seat];
}

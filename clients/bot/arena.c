/* How bots play the arena: they fight to win, except in `skirmish`, where they follow the standard
 * workload. */
#include "clients/bot/arena_lore.h"
#include "proto/motion/angle.h"
#include "proto/motion/route.h"
#include "proto/view.h"

/* The protocol's numbers. */
enum { STATE_ATTACKING = 1, STATE_DEAD = 4 };
enum { ATTACK = 1, JUMP = 2, DODGE = 4, SLOT_1 = 8, FULL_PACE = 100 };

enum { ACTS_PER_SECOND = 30, ACTS_PER_ROUTE = 10, DODGE_ONE_IN = 15 };
static const double DANGER_METRES = 3;
static const double WEAPON_DETOUR_METRES = 7;
static const double HEALTH_DETOUR_METRES = 20;

typedef struct {
    int32_t heading, acts_until_turn, acts_until_attack; /* the workload */
    rp_route route;
    int32_t acts_until_route;
} mind;

/* What a bot has worked out in one act. */
typedef struct {
    rp_player *player;
    const rp_arena_lore *lore;
    const rp_arena_fields *at;
    const rp_mirror *mirror;
    const int32_t *own, *me;
    rp_point feet;
    int32_t input[RP_INPUT_FIELDS_MAX];
} moment;

static int32_t about_a_second(rp_dice *dice)
{
    return ACTS_PER_SECOND * 3 / 4 + 1 + rp_dice_roll(dice, ACTS_PER_SECOND / 2);
}

/* Walk; about once a second turn; about once a second attack. */
static void follow_workload(moment *now)
{
    mind *m = now->player->mind;
    rp_dice *dice = &now->player->dice;
    if (m->acts_until_turn == 0) {
        m->heading = rp_dice_roll(dice, RP_TURN);
        m->acts_until_turn = 1 + rp_dice_roll(dice, ACTS_PER_SECOND);
        m->acts_until_attack = 1 + rp_dice_roll(dice, ACTS_PER_SECOND);
    }
    if (--m->acts_until_turn == 0) {
        m->heading = rp_dice_roll(dice, RP_TURN);
        m->acts_until_turn = about_a_second(dice);
    }
    if (--m->acts_until_attack == 0) {
        now->input[now->at->input.pressed] = ATTACK;
        m->acts_until_attack = about_a_second(dice);
    }
    now->input[now->at->input.heading] = now->input[now->at->input.facing] = m->heading;
    now->input[now->at->input.pace] = FULL_PACE;
}

static rp_point from_grid(const int32_t *fields, int x, int y, int z)
{
    return (rp_point){fields[x] * RP_GRID_STEP, fields[y] * RP_GRID_STEP, fields[z] * RP_GRID_STEP};
}

static rp_point feet_of(const moment *now, const int32_t *body)
{
    return from_grid(body, now->at->body.x, now->at->body.y, now->at->body.z);
}

static rp_size size_of(const moment *now, const int32_t *body)
{
    size_t type = (size_t)body[now->at->body.type];
    return type < now->lore->bodies.count ? now->lore->bodies.items[type]
                                          : (rp_size){RP_METRE / 2, RP_METRE};
}

static rp_point centre_of(const moment *now, const int32_t *body)
{
    return rp_point_add(feet_of(now, body), (rp_point){0, size_of(now, body).height / 2, 0});
}

static const rp_weapon_lore *weapon_in(const moment *now, int slot)
{
    size_t weapon = (size_t)now->own[now->at->own.weapons[slot]];
    return weapon < now->lore->weapons.count ? &now->lore->weapons.items[weapon] : NULL;
}

static const int32_t *nearest_enemy(const moment *now, double *distance)
{
    const int32_t *nearest = NULL;
    *distance = INFINITY;
    for (size_t i = 0; i < rp_mirror_count(now->mirror); i++) {
        rp_mirrored entity = rp_mirror_at(now->mirror, i);
        const int32_t *body = entity.fields;
        if (entity.kind != now->at->body.kind || body[now->at->body.state] == STATE_DEAD ||
            body[now->at->body.side] == now->me[now->at->body.side])
            continue;
        double apart = rp_distance(now->feet, feet_of(now, body));
        if (apart >= *distance) continue;
        nearest = body;
        *distance = apart;
    }
    return nearest;
}

/* How far out of its way the bot would go for this pickup. */
static double appeal_of(const moment *now, const rp_pickup_lore *pickup)
{
    if (pickup->health > 0)
        return now->me[now->at->body.health] * 2 < now->me[now->at->body.health_max]
                   ? HEALTH_DETOUR_METRES
                   : 0;
    bool is_armed = weapon_in(now, 2) != NULL; /* one find is enough, or it would swap for ever */
    for (int slot = 0; slot < RP_LORE_SLOTS; slot++)
        is_armed |= now->own[now->at->own.weapons[slot]] == pickup->weapon;
    return pickup->weapon >= 0 && !is_armed ? WEAPON_DETOUR_METRES : 0;
}

static bool find_pickup(const moment *now, rp_point *place)
{
    double least = INFINITY;
    for (size_t i = 0; i < rp_mirror_count(now->mirror); i++) {
        rp_mirrored entity = rp_mirror_at(now->mirror, i);
        if (entity.kind != now->at->pickup.kind || !entity.fields[now->at->pickup.available])
            continue;
        size_t type = (size_t)entity.fields[now->at->pickup.type];
        rp_point at =
            from_grid(entity.fields, now->at->pickup.x, now->at->pickup.y, now->at->pickup.z);
        double distance = rp_distance(now->feet, at);
        if (type >= now->lore->pickups.count ||
            distance >= RP_MIN(least, appeal_of(now, &now->lore->pickups.items[type])))
            continue;
        least = distance;
        *place = at;
    }
    return isfinite(least);
}

static void walk_to(moment *now, rp_point goal)
{
    mind *m = now->player->mind;
    const rp_world *world = &now->lore->world;
    /* The mirror's coarser grid can put a body that touches a wall just inside it. */
    rp_size size = size_of(now, now->me);
    size.radius -= RP_GRID_STEP;
    rp_point feet = rp_point_add(now->feet, (rp_point){0, RP_GRID_STEP, 0});
    if (m->acts_until_route-- == 0) {
        rp_route_plan(&m->route, world, size, feet, goal);
        m->acts_until_route = ACTS_PER_ROUTE;
    }
    int32_t heading = rp_angle_of(
        rp_vec_of(rp_point_sub(rp_route_follow(&m->route, world, size, feet, goal), feet)));
    now->input[now->at->input.heading] = now->input[now->at->input.facing] = heading;
    now->input[now->at->input.pace] = FULL_PACE;
    if (m->route.count == 0 && rp_route_is_obstructed(world, size, feet, heading))
        now->input[now->at->input.pressed] |= JUMP;
}

/* Of the weapons that it can pay for and that cover the gap, the one found last; else -1. */
static int choose_slot(const moment *now, int32_t gap, bool may_shoot)
{
    enum { SHOOTING_RANGE = 5 * RP_METRE };
    for (int slot = RP_LORE_SLOTS - 1; slot >= 0; slot--) {
        const rp_weapon_lore *weapon = weapon_in(now, slot);
        if (weapon && gap <= weapon->range_max &&
            (weapon->range_max < SHOOTING_RANGE || may_shoot) &&
            weapon->energy_cost <= now->own[now->at->own.energy] &&
            weapon->health_cost * 3 < now->me[now->at->body.health])
            return slot;
    }
    return -1;
}

static void aim_at(moment *now, const rp_weapon_lore *weapon, rp_point target)
{
    double flight_ticks =
        weapon->shot_speed ? rp_distance(now->feet, target) / rp_metres(weapon->shot_speed) : 0;
    double drop = RP_MIN(weapon->shot_gravity * flight_ticks * flight_ticks / 2, 100.0 * RP_METRE);
    now->input[now->at->input.aiming] = 1;
    now->input[now->at->input.aim_x] = rp_grid(target.x);
    now->input[now->at->input.aim_y] = rp_grid(target.y + rp_round(drop));
    now->input[now->at->input.aim_z] = rp_grid(target.z);
}

static void engage(moment *now, const int32_t *enemy, double distance)
{
    int32_t *input = now->input;
    rp_point target = centre_of(now, enemy);
    int32_t gap =
        rp_round(distance * RP_METRE) - size_of(now, now->me).radius - size_of(now, enemy).radius;
    walk_to(now, feet_of(now, enemy));
    if (!rp_world_is_clear(&now->lore->world, centre_of(now, now->me), target)) return;

    int32_t towards = rp_angle_of(rp_vec_of(rp_point_sub(target, now->feet)));
    input[now->at->input.facing] = towards;
    const rp_weapon_lore *in_hand = weapon_in(now, now->own[now->at->own.slot] % RP_LORE_SLOTS);
    if (in_hand) aim_at(now, in_hand, target);
    if (distance < DANGER_METRES && enemy[now->at->body.state] == STATE_ATTACKING &&
        rp_dice_roll(&now->player->dice, DODGE_ONE_IN) == 0) {
        input[now->at->input.heading] = (towards + RP_QUARTER_TURN) % RP_TURN;
        input[now->at->input.pressed] |= DODGE;
        return;
    }

    /* A shot now and then on the way in; up close, only if nothing else reaches. */
    int slot = choose_slot(now, gap, false);
    if (slot < 0 && rp_dice_roll(&now->player->dice, ACTS_PER_SECOND) == 0)
        slot = choose_slot(now, gap, true);
    if (slot < 0 || enemy[now->at->body.safe]) return;
    input[now->at->input.pressed] |= SLOT_1 << slot;
    input[now->at->input.held] = ATTACK;
}

static void fight(moment *now)
{
    double distance;
    const int32_t *enemy = nearest_enemy(now, &distance);
    rp_point pickup = {0};
    if (distance > DANGER_METRES && find_pickup(now, &pickup))
        walk_to(now, pickup);
    else if (distance > DANGER_METRES && now->lore->seeks_exit)
        walk_to(now, now->lore->exit);
    else if (enemy)
        engage(now, enemy, distance);
}

static void act(rp_player *player)
{
    const rp_arena_lore *lore = player->lore;
    const rp_mirror *mirror = rp_client_mirror(player->client);
    moment now = {.player = player,
                  .lore = lore,
                  .at = &lore->at,
                  .mirror = mirror,
                  .own = rp_mirror_own(mirror)};
    now.me = rp_mirror_find(mirror, now.own[lore->at.own.body]).fields;
    if (!now.me) return;
    now.feet = feet_of(&now, now.me);
    if (lore->is_workload)
        follow_workload(&now);
    else if (now.me[lore->at.body.state] != STATE_DEAD)
        fight(&now);
    rp_client_input(player->client, now.input, RP_COUNT(now.input));
}

static bool is_own_hit(const rp_player *player, const rp_notice *notice)
{
    const rp_arena_fields *at = &((const rp_arena_lore *)player->lore)->at;
    return notice->event.kind == at->hit.kind &&
           notice->event.fields[at->hit.attacker] ==
               rp_mirror_own(rp_client_mirror(player->client))[at->own.body];
}

const rp_brain rp_arena_brain = {
    .mode = "arena",
    .mind_size = sizeof(mind),
    .study = rp_arena_study,
    .forget = rp_arena_forget,
    .act = act,
    .is_own_hit = is_own_hit,
};

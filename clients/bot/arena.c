/* How bots play the arena: they fight to win, from the same predicted and interpolated scene that a
 * player would see. In `skirmish` they follow the standard workload, which looks at nothing. */
#include "clients/bot/arena_lore.h"
#include "proto/motion/angle.h"
#include "proto/motion/route.h"
#include "proto/view.h"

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
    const rp_layout *at;
    const rp_scene *scene;
    const rp_figure *me;
    const int32_t *own;
    rp_point feet;
    int32_t intent[RP_IN_FIELDS];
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
        now->intent[RP_IN_PRESSED] = RP_BUTTON_ATTACK;
        m->acts_until_attack = about_a_second(dice);
    }
    now->intent[RP_IN_HEADING] = now->intent[RP_IN_FACING] = m->heading;
    now->intent[RP_IN_PACE] = RP_FULL_PACE;
}

static rp_point place_of(const rp_figure *figure)
{
    return rp_point_of((rp_vec){figure->x, figure->y, figure->z});
}

static rp_size size_of(const moment *now, const rp_figure *body)
{
    const rp_body_rules *type =
        rp_rulebook_body(&now->lore->book, body->fields[now->at->body.type]);
    return type ? type->size : (rp_size){RP_METRE / 2, RP_METRE};
}

static rp_point centre_of(const moment *now, const rp_figure *body)
{
    return rp_point_add(place_of(body), (rp_point){0, size_of(now, body).height / 2, 0});
}

static const rp_weapon_lore *weapon_in(const moment *now, int slot)
{
    size_t weapon = (size_t)now->own[now->at->own.weapons[slot]];
    return weapon < now->lore->weapons.count ? &now->lore->weapons.items[weapon] : NULL;
}

static const rp_figure *nearest_enemy(const moment *now, double *distance)
{
    const rp_figure *nearest = NULL;
    *distance = INFINITY;
    for (size_t i = 0; i < now->scene->count; i++) {
        const rp_figure *body = &now->scene->figures[i];
        if (body->kind != now->at->body.kind ||
            body->fields[now->at->body.state] == RP_STATE_DEAD ||
            body->fields[now->at->body.side] == now->me->fields[now->at->body.side])
            continue;
        double apart = rp_distance(now->feet, place_of(body));
        if (apart >= *distance) continue;
        nearest = body;
        *distance = apart;
    }
    return nearest;
}

/* How far out of its way the bot would go for this pickup. */
static double appeal_of(const moment *now, const rp_pickup_lore *pickup, rp_point at)
{
    if (pickup->is_prize)
        return rp_world_is_clear(&now->lore->book.world, centre_of(now, now->me), at) ? INFINITY
                                                                                      : 0;
    if (pickup->health > 0)
        return now->me->fields[now->at->body.health] * 2 < now->me->fields[now->at->body.health_max]
                   ? HEALTH_DETOUR_METRES
                   : 0;
    bool is_armed = weapon_in(now, 2) != NULL; /* one find is enough, or it would swap for ever */
    for (int slot = 0; slot < RP_SLOTS_MAX; slot++)
        is_armed |= now->own[now->at->own.weapons[slot]] == pickup->weapon;
    return pickup->weapon >= 0 && !is_armed ? WEAPON_DETOUR_METRES : 0;
}

static bool find_pickup(const moment *now, rp_point *place)
{
    double least = INFINITY;
    for (size_t i = 0; i < now->scene->count; i++) {
        const rp_figure *pickup = &now->scene->figures[i];
        if (pickup->kind != now->at->pickup.kind || !pickup->fields[now->at->pickup.available])
            continue;
        size_t type = (size_t)pickup->fields[now->at->pickup.type];
        rp_point at = place_of(pickup);
        double distance = rp_distance(now->feet, at);
        if (type >= now->lore->pickups.count ||
            distance >= RP_MIN(least, appeal_of(now, &now->lore->pickups.items[type], at)))
            continue;
        least = distance;
        *place = at;
    }
    return isfinite(least);
}

static void walk_to(moment *now, rp_point goal)
{
    mind *m = now->player->mind;
    const rp_world *world = &now->lore->book.world;
    /* Smoothing can show a body that touches a wall just inside it. */
    rp_size size = size_of(now, now->me);
    size.radius -= RP_GRID_STEP;
    rp_point feet = rp_point_add(now->feet, (rp_point){0, RP_GRID_STEP, 0});
    if (m->acts_until_route-- == 0) {
        rp_route_plan(&m->route, world, size, feet, goal);
        m->acts_until_route = ACTS_PER_ROUTE;
    }
    int32_t heading = rp_angle_of(
        rp_vec_of(rp_point_sub(rp_route_follow(&m->route, world, size, feet, goal), feet)));
    now->intent[RP_IN_HEADING] = now->intent[RP_IN_FACING] = heading;
    now->intent[RP_IN_PACE] = RP_FULL_PACE;
    if (m->route.count == 0 && rp_route_is_obstructed(world, size, feet, heading))
        now->intent[RP_IN_PRESSED] |= RP_BUTTON_JUMP;
}

/* Of the weapons that it can pay for and that cover the gap, the one found last; else -1. */
static int choose_slot(const moment *now, int32_t gap, bool may_shoot)
{
    enum { SHOOTING_RANGE = 5 * RP_METRE };
    for (int slot = RP_SLOTS_MAX - 1; slot >= 0; slot--) {
        const rp_weapon_lore *weapon = weapon_in(now, slot);
        if (weapon && gap <= weapon->range_max &&
            (weapon->range_max < SHOOTING_RANGE || may_shoot) &&
            weapon->energy_cost <= now->own[now->at->own.energy] &&
            weapon->health_cost * 3 < now->me->fields[now->at->body.health])
            return slot;
    }
    return -1;
}

static void aim_at(moment *now, const rp_weapon_lore *weapon, rp_point target)
{
    double flight_ticks =
        weapon->shot_speed ? rp_distance(now->feet, target) / rp_metres(weapon->shot_speed) : 0;
    double drop = RP_MIN(weapon->shot_gravity * flight_ticks * flight_ticks / 2, 100.0 * RP_METRE);
    now->intent[RP_IN_AIMING] = 1;
    now->intent[RP_IN_AIM_X] = rp_grid(target.x);
    now->intent[RP_IN_AIM_Y] = rp_grid(target.y + rp_round(drop));
    now->intent[RP_IN_AIM_Z] = rp_grid(target.z);
}

static void engage(moment *now, const rp_figure *enemy, double distance)
{
    int32_t *intent = now->intent;
    rp_point target = centre_of(now, enemy);
    int32_t gap =
        rp_round(distance * RP_METRE) - size_of(now, now->me).radius - size_of(now, enemy).radius;
    walk_to(now, place_of(enemy));
    if (!rp_world_is_clear(&now->lore->book.world, centre_of(now, now->me), target)) return;

    int32_t towards = rp_angle_of(rp_vec_of(rp_point_sub(target, now->feet)));
    intent[RP_IN_FACING] = towards;
    const rp_weapon_lore *in_hand = weapon_in(now, now->own[now->at->own.slot] % RP_SLOTS_MAX);
    if (in_hand) aim_at(now, in_hand, target);
    if (distance < DANGER_METRES && enemy->fields[now->at->body.state] == RP_STATE_ATTACKING &&
        rp_dice_roll(&now->player->dice, DODGE_ONE_IN) == 0) {
        intent[RP_IN_HEADING] = (towards + RP_QUARTER_TURN) % RP_TURN;
        intent[RP_IN_PRESSED] |= RP_BUTTON_DODGE;
        return;
    }

    /* A shot now and then on the way in; up close, only if nothing else reaches. */
    int slot = choose_slot(now, gap, false);
    if (slot < 0 && rp_dice_roll(&now->player->dice, ACTS_PER_SECOND) == 0)
        slot = choose_slot(now, gap, true);
    if (slot < 0 || enemy->fields[now->at->body.safe]) return;
    intent[RP_IN_PRESSED] |= RP_BUTTON_SLOT_1 << slot;
    intent[RP_IN_HELD] = RP_BUTTON_ATTACK;
}

/* A door most often opens when those before it are dead. */
static bool is_shut_in(const moment *now)
{
    for (size_t i = 0; i < now->scene->count; i++) {
        const rp_figure *door = &now->scene->figures[i];
        if (door->kind == now->at->door.kind && !door->fields[now->at->door.open]) return true;
    }
    return false;
}

static void fight(moment *now)
{
    rp_arena_lore *shared = now->player->lore;
    rp_rulebook_follow_doors(&shared->book, now->at, rp_client_mirror(now->player->client));
    rp_client_predict(now->player->client, now->lore->pack);
    now->scene = rp_client_scene(now->player->client);
    if (!now->scene || now->scene->self->fields[now->at->body.state] == RP_STATE_DEAD) return;
    now->me = now->scene->self;
    now->own = now->scene->own;
    now->feet = place_of(now->me);

    double distance;
    const rp_figure *enemy = nearest_enemy(now, &distance);
    rp_point pickup = {0};
    if (distance > DANGER_METRES && find_pickup(now, &pickup))
        walk_to(now, pickup);
    else if (distance > DANGER_METRES && now->lore->seeks_exit && !(enemy && is_shut_in(now)))
        walk_to(now, now->lore->exit);
    else if (enemy)
        engage(now, enemy, distance);
}

static void act(rp_player *player)
{
    const rp_arena_lore *lore = player->lore;
    moment now = {.player = player, .lore = lore, .at = &lore->at};
    if (lore->is_workload)
        follow_workload(&now);
    else
        fight(&now);
    int32_t input[RP_INPUT_FIELDS_MAX] = {0};
    for (size_t i = 0; i < RP_IN_FIELDS; i++) input[lore->at.input[i]] = now.intent[i];
    rp_client_input(player->client, input, RP_COUNT(input));
}

static bool is_own_hit(const rp_player *player, const rp_notice *notice)
{
    const rp_arena_lore *lore = player->lore;
    return notice->event.kind == lore->hit_kind &&
           notice->event.fields[lore->hit_attacker] ==
               rp_mirror_own(rp_client_mirror(player->client))[lore->at.own.body];
}

const rp_brain rp_arena_brain = {
    .mode = "arena",
    .mind_size = sizeof(mind),
    .study = rp_arena_study,
    .forget = rp_arena_forget,
    .act = act,
    .is_own_hit = is_own_hit,
};

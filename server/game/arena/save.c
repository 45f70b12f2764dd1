/* Every field that one step leaves for the next. Changing this list changes the mode's version. */
#include "server/game/arena/save.h"

#include "proto/motion/angle.h"
#include "server/game/arena/bodies.h"
#include "server/game/arena/doors.h"
#include "server/game/common/purse.h"

enum { IDS_PER_STEP_MAX = 1 << 20, COUNT_MAX = 1 << 30 };

/* Later than any match lasts, and still early enough to add a delay to. */
enum { TIME_MAX = RP_TICK_MAX + (RP_NEVER - RP_TICK_MAX) / 2 };

static void archive_tick(rp_archive *archive, int32_t *tick)
{
    rp_archive_count(archive, tick, TIME_MAX);
}

static void archive_tick_or_never(rp_archive *archive, int32_t *tick)
{
    rp_archive_int(archive, tick, 0, RP_NEVER);
}

static void archive_id(rp_archive *archive, const rp_arena *arena, int32_t *id)
{
    rp_archive_int(archive, id, 0, arena->next_id - 1);
}

static void archive_point_within(rp_archive *archive, rp_point *point, int32_t extent)
{
    rp_archive_int(archive, &point->x, -extent, extent);
    rp_archive_int(archive, &point->y, -extent, extent);
    rp_archive_int(archive, &point->z, -extent, extent);
}

static void archive_point(rp_archive *archive, rp_point *point)
{
    archive_point_within(archive, point, RP_EXTENT_MAX);
}

/* One that is worked out from a body's feet, and so can lie beyond them. */
static void archive_outlying_point(rp_archive *archive, rp_point *point)
{
    archive_point_within(archive, point, 2 * RP_EXTENT_MAX);
}

static bool is_within_extent(rp_point point)
{
    return abs(point.x) <= RP_EXTENT_MAX && abs(point.y) <= RP_EXTENT_MAX &&
           abs(point.z) <= RP_EXTENT_MAX;
}

static int32_t side_max(const rp_arena *arena)
{
    return arena->rules->sides == RP_SIDES_TEAMS ? arena->rules->teams : RP_ARENA_PLAYERS_MAX;
}

static void archive_identity(rp_archive *archive, const rp_arena *arena, rp_identity *who)
{
    archive_id(archive, arena, &who->id);
    rp_archive_int(archive, &who->side, 0, side_max(arena));
    rp_archive_int(archive, &who->player, RP_NO_PLAYER, (int32_t)arena->players.count - 1);
}

static void archive_player(rp_archive *archive, const rp_arena *arena, rp_arena_player *player)
{
    rp_archive_int64(archive, &player->account, INT64_MIN, INT64_MAX);
    rp_archive_int(archive, &player->seat, RP_NO_SEAT, arena->rules->base.players_max - 1);
    rp_archive_int(archive, &player->side, 1, side_max(arena));
    rp_archive_int(archive, &player->first_slot, 0, RP_SLOTS_MAX - 1);
    rp_archive_bool(archive, &player->has_played);
    rp_archive_tally(archive, &player->tally);
    player->character = rp_character_of_account(arena->match.script, player->account);
}

static void archive_brain(rp_archive *archive, const rp_arena *arena, rp_brain *brain)
{
    archive_id(archive, arena, &brain->target);
    rp_archive_count(archive, &brain->target_life, RP_TICK_MAX);
    archive_tick(archive, &brain->think_at);
    archive_tick(archive, &brain->route_at);
    archive_tick(archive, &brain->rests_until);
    rp_archive_int(archive, &brain->route.count, 0, RP_ROUTE_POINTS_MAX);
    for (int32_t i = 0; i < brain->route.count; i++)
        archive_outlying_point(archive, &brain->route.corners[i]);
}

static void archive_life(rp_archive *archive, const rp_arena *arena, rp_life *life)
{
    archive_point(archive, &life->mover.feet);
    rp_archive_int(archive, &life->mover.rise, -RP_EXTENT_MAX, RP_EXTENT_MAX);
    archive_point(archive, &life->mover.push);
    rp_archive_int(archive, &life->mover.push_ticks, 0, arena->rules->knockback_ticks);
    rp_archive_int(archive, &life->facing, 0, RP_TURN - 1);
    rp_archive_int(archive, &life->health, 0, COUNT_MAX);
    rp_archive_int(archive, &life->energy_sixtieths, 0, COUNT_MAX);
    rp_archive_int(archive, &life->slot, 0, RP_SLOTS_MAX - 1);
    rp_archive_int(archive, &life->wanted_slot, 0, RP_SLOTS_MAX - 1);
    rp_archive_count(archive, &life->attack.combo_step, COUNT_MAX);
    rp_archive_int(archive, &life->dodge_heading, 0, RP_TURN - 1);
    int32_t *ticks[] = {&life->attack.peak_at,    &life->attack.ends_at, &life->stunned_until,
                        &life->stun_immune_until, &life->safe_until,     &life->dodge_ends_at,
                        &life->dodge_ready_at};
    for (size_t i = 0; i < RP_COUNT(ticks); i++) archive_tick(archive, ticks[i]);
}

static void archive_body(rp_archive *archive, const rp_arena *arena, rp_body *body)
{
    archive_identity(archive, arena, &body->who);
    body->type = rp_archive_entry(archive, "bodies", body->type);
    rp_archive_int(archive, &body->health_max, 1, COUNT_MAX);
    rp_archive_bool(archive, &body->from_wave);
    rp_archive_bool(archive, &body->alive);
    rp_archive_count(archive, &body->lives_lived, RP_TICK_MAX);
    archive_tick_or_never(archive, &body->respawn_at);
    archive_life(archive, arena, &body->life);
    for (int slot = 0; slot < RP_SLOTS_MAX; slot++)
        body->weapons[slot] = rp_archive_entry(archive, "weapons", body->weapons[slot]);
    body->last_swung = rp_archive_entry(archive, "weapons", body->last_swung);
    archive_brain(archive, arena, &body->brain);
    for (size_t i = 0; i < RP_IN_FIELDS; i++) {
        const rp_input_field *field = &rp_arena_schema.input.items[i];
        rp_archive_int(archive, &body->intent[i], field->min, field->max);
    }
    rp_archive_int(archive, &body->rewind_ticks, 0, RP_REWIND_TICKS_MAX);
    rp_archive_require(archive, body->type && (body->type->dodge || body->life.dodge_ends_at == 0));
    rp_archive_require(archive,
                       body->life.attack.peak_at == 0 || (body->alive && body->last_swung));
}

static void archive_projectile(rp_archive *archive, const rp_arena *arena,
                               rp_projectile *projectile)
{
    archive_id(archive, arena, &projectile->id);
    archive_identity(archive, arena, &projectile->owner);
    projectile->weapon = rp_archive_entry(archive, "weapons", projectile->weapon);
    rp_archive_int(archive, &projectile->launched_at, 0, arena->match.tick);
    archive_outlying_point(archive, &projectile->origin);
    archive_point(archive, &projectile->velocity);
    archive_outlying_point(archive, &projectile->launcher);
    const rp_projectile_type *type = projectile->weapon ? projectile->weapon->projectile : NULL;
    rp_archive_require(archive,
                       type && arena->match.tick - projectile->launched_at <= type->lifetime_ticks);
}

/* Each pose goes as the step from the one after it, which is short. */
static void archive_trail(rp_archive *archive, rp_history *history, const rp_body *body)
{
    rp_pose pose = {body->who.id, body->lives_lived, rp_body_feet(body)};
    const rp_pose *known[RP_COUNT(history->frames)] = {0};
    int32_t length = 0;
    while (length < history->count &&
           (known[length] = rp_frame_find(&history->frames[length], pose.id, pose.life)))
        length++;
    rp_archive_int(archive, &length, 0, history->count);

    for (int32_t age = 0; age < length && !archive->failed; age++) {
        rp_point step = known[age] ? rp_point_sub(known[age]->feet, pose.feet) : (rp_point){0};
        archive_outlying_point(archive, &step);
        pose.feet = rp_point_add(pose.feet, step);
        if (!rp_archive_is_loading(archive)) continue;
        rp_archive_require(archive, is_within_extent(pose.feet));
        *RP_LIST_ADD(&history->frames[age].poses) = pose;
    }
}

/* No sweep can ask for a life that has ended, so only the living leave a trail. */
static void archive_history(rp_archive *archive, rp_arena *arena)
{
    rp_history *history = &arena->history;
    rp_archive_int(archive, &history->count, 0, RP_REWIND_TICKS_MAX + 1);
    RP_EACH (const rp_body, body, &arena->bodies)
        if (body->alive && history->count > 0) archive_trail(archive, history, body);
    for (int32_t age = 0; rp_archive_is_loading(archive) && age < history->count; age++)
        rp_history_measure(history, age);
}

static void archive_progress(rp_archive *archive, rp_arena *arena)
{
    for (int team = 0; team <= RP_TEAMS_MAX; team++)
        rp_archive_count64(archive, &arena->team_scores[team], INT64_MAX / 2);
    RP_EACH (int32_t, back_at, &arena->pickups_back_at) archive_tick_or_never(archive, back_at);
    archive_tick(archive, &arena->deadline);
    rp_archive_int(archive, &arena->started_at, 0, arena->match.tick);
    arena->ending = (rp_ending)rp_archive_choice(archive, (int32_t)arena->ending, RP_ENDINGS);
    rp_archive_int(archive, &arena->winner, RP_NO_WINNER, side_max(arena));
    rp_archive_int(archive, &arena->waves_sent, 0, (int32_t)arena->rules->waves.count);
    archive_tick(archive, &arena->next_wave_at);
    rp_archive_count(archive, &arena->lives, COUNT_MAX);
    rp_archive_int(archive, &arena->players_peak, 0, RP_SEATS_MAX);
    rp_archive_bool(archive, &arena->boss_is_slain);
    rp_archive_int(archive, &arena->route_turn, 0, RP_ARENA_BODIES_MAX);
    rp_doors_archive(arena, archive);
}

/* Views list entities by rising id, and no id may be used twice. */
static bool are_ids_in_order(const rp_arena *arena)
{
    int32_t first_free = rp_first_body_id(arena->rules->map);
    int32_t least = first_free;
    RP_EACH (const rp_body, body, &arena->bodies) {
        if (body->who.id < least) return false;
        least = body->who.id + 1;
    }
    least = first_free;
    RP_EACH (const rp_projectile, projectile, &arena->projectiles) {
        if (projectile->id < least || rp_body_find(arena, projectile->id)) return false;
        least = projectile->id + 1;
    }
    return true;
}

/* Each seated player has exactly one body. */
static bool find_seats(rp_arena *arena)
{
    RP_EACH (const rp_body, body, &arena->bodies) {
        if (!rp_body_is_player(body)) continue;
        int32_t seat = arena->players.items[body->who.player].seat;
        if (seat == RP_NO_SEAT || arena->seat_bodies.items[seat] || body->respawn_at == RP_NEVER)
            return false;
        arena->seat_bodies.items[seat] = body->who.id;
    }
    RP_EACH (const rp_arena_player, player, &arena->players) {
        if (player->seat == RP_NO_SEAT) continue;
        const rp_body *body = rp_body_of_seat(arena, player->seat);
        if (!body || &arena->players.items[body->who.player] != player) return false;
    }
    return true;
}

void rp_arena_archive(rp_match *match, rp_archive *archive)
{
    rp_arena *arena = (rp_arena *)match;
    rp_archive_random(archive, &arena->random);
    rp_archive_int(archive, &arena->next_id, arena->next_id, RP_ARENA_ID_MAX + IDS_PER_STEP_MAX);
    archive_progress(archive, arena);

    RP_ARCHIVE_LENGTH(archive, &arena->players, RP_ARENA_PLAYERS_MAX);
    RP_EACH (rp_arena_player, player, &arena->players) archive_player(archive, arena, player);
    RP_ARCHIVE_LENGTH(archive, &arena->bodies, RP_ARENA_BODIES_MAX);
    RP_EACH (rp_body, body, &arena->bodies) archive_body(archive, arena, body);
    RP_ARCHIVE_LENGTH(archive, &arena->projectiles, RP_ARENA_PROJECTILES_MAX);
    RP_EACH (rp_projectile, projectile, &arena->projectiles)
        archive_projectile(archive, arena, projectile);

    if (rp_archive_is_loading(archive) && !archive->failed)
        rp_archive_require(archive, are_ids_in_order(arena) && find_seats(arena));
    if (!archive->failed) archive_history(archive, arena);
}

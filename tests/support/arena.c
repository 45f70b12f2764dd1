#include "tests/support/arena.h"

#include "server/game/arena/spawns.h"
#include "tests/support/packs.h"

const char arena_base_pack[] =
    "pack: {format: 1, id: test}\n"
    "damage_types: {slash: {}, fire: {}}\n"
    "weapons:\n"
    "  sword: {attack_time: 0.5, damage: 20, damage_type: slash, reach: 1.5}\n"
    "bodies:\n"
    "  hero: {radius: 0.5, height: 2, health: 100, energy: 100, speed: 6, jump: 1,\n"
    "         weapons: [sword]}\n"
    "  grunt: {radius: 0.5, height: 2, health: 100, speed: 3, weapons: [sword]}\n"
    "  dummy: {radius: 0.5, height: 2, health: 100, speed: 0}\n"
    "maps:\n"
    "  field: {width: 100, spawns: [{at: [-40, 0, 0]}], npc_spawns: [{at: [40, 0, 0]}]}\n"
    "rules:\n"
    "  test: {mode: arena, sides: free_for_all, map: field, body: hero}\n";

rp_arena *arena;
static rp_pack *pack;
static rp_events events;

void begin_seeded(const char *changes, uint64_t seed)
{
    end();
    pack = compile_text(merge_yaml(arena_base_pack, changes));
    rp_seed key = rp_seed_from_number(seed);
    arena = (rp_arena *)rp_match_new(rp_pack_rules(pack, rp_bytes_of_text("test")), NULL, &key,
                                     &events);
}

void begin(const char *changes)
{
    begin_seeded(changes, 1);
}

void end(void)
{
    if (arena) rp_match_free(&arena->match);
    rp_pack_release(pack);
    free(events.items);
    arena = NULL;
    pack = NULL;
    events = (rp_events){0};
}

rp_bytes public_pack(void)
{
    return rp_buffer_bytes(&pack->public_part);
}

static int free_seat(void)
{
    int seat = 0;
    while (arena->seat_bodies.items[seat]) seat++;
    return seat;
}

static int seat_of(int32_t id)
{
    return arena->players.items[body(id)->who.player].seat;
}

int32_t join_as(int64_t account)
{
    int seat = free_seat();
    rp_match_seat(&arena->match, seat, account, NULL);
    return rp_body_of_seat(arena, seat)->who.id;
}

int32_t player_at(double x, double z, int32_t facing)
{
    size_t events_before = events.count;
    int32_t id = join_as(free_seat() + 1);
    events.count = events_before;
    rp_body_spawn_at(arena, body(id), rp_point_of((rp_vec){x, 0, z}), facing);
    return id;
}

int32_t npc_at(const char *type, double x, double z, int32_t facing)
{
    const rp_body_type *found = rp_catalog_find(&pack->catalog, "bodies", rp_bytes_of_text(type));
    if (!found) cr_assert_fail("there is no body '%s'", type);
    rp_body *npc = rp_body_add(arena, found, RP_NPC_SIDE, RP_NO_PLAYER);
    rp_body_spawn_at(arena, npc, rp_point_of((rp_vec){x, 0, z}), facing);
    return npc->who.id;
}

int32_t dummy_at(double x, double z)
{
    return npc_at("dummy", x, z, WEST);
}

bool admits(int64_t account)
{
    return rp_arena_mode.admits(&arena->match, account);
}

void leave(int32_t id)
{
    rp_match_leave(&arena->match, seat_of(id));
}

rp_body *body(int32_t id)
{
    rp_body *found = rp_body_find(arena, id);
    if (found) return found;
    cr_assert_fail("there is no body %d", id);
    abort();
}

rp_vec position(int32_t id)
{
    return rp_vec_of(rp_body_feet(body(id)));
}

void move_to(int32_t id, double x, double y, double z)
{
    body(id)->life.mover.feet = rp_point_of((rp_vec){x, y, z});
    rp_bodies_changed(arena);
}

int32_t health(int32_t id)
{
    return seen_field(id, RP_BODY_HEALTH);
}

int32_t energy(int32_t id)
{
    return own_field(id, RP_OWN_ENERGY);
}

static void set_input(int32_t id, int field, int32_t value)
{
    rp_input input = {.tick = arena->match.tick + 1};
    input.seen_tick = input.tick - body(id)->rewind_ticks;
    memcpy(input.fields, body(id)->intent, sizeof body(id)->intent);
    input.fields[field] = value;
    rp_arena_mode.input(&arena->match, seat_of(id), &input);
}

void look_back(int32_t id, int32_t ticks)
{
    rp_input input = {.tick = ticks};
    memcpy(input.fields, body(id)->intent, sizeof body(id)->intent);
    rp_arena_mode.input(&arena->match, seat_of(id), &input);
}

void press(int32_t id, int32_t button)
{
    set_input(id, RP_IN_PRESSED, button);
}

void hold_attack(int32_t id, bool is_held)
{
    set_input(id, RP_IN_HELD, is_held ? RP_BUTTON_ATTACK : 0);
}

void walk(int32_t id, int32_t heading)
{
    set_input(id, RP_IN_HEADING, heading);
    set_input(id, RP_IN_PACE, RP_FULL_PACE);
}

void face(int32_t id, int32_t facing)
{
    set_input(id, RP_IN_FACING, facing);
}

void aim(int32_t id, double x, double y, double z)
{
    rp_point at = rp_point_of((rp_vec){x, y, z});
    set_input(id, RP_IN_AIMING, true);
    set_input(id, RP_IN_AIM_X, rp_grid(at.x));
    set_input(id, RP_IN_AIM_Y, rp_grid(at.y));
    set_input(id, RP_IN_AIM_Z, rp_grid(at.z));
}

void run(int ticks)
{
    for (; ticks > 0 && arena->match.stage != RP_STAGE_OVER; ticks--) rp_match_step(&arena->match);
}

void run_to(int32_t tick)
{
    run(tick - arena->match.tick);
}

void attack(int32_t id)
{
    press(id, RP_BUTTON_ATTACK);
    run(ATTACK_TICKS);
}

int32_t own_field(int32_t id, int field)
{
    rp_own own = {0};
    rp_arena_mode.own(&arena->match, seat_of(id), &own);
    return own.fields[field];
}

void capture(rp_view *view)
{
    rp_arena_mode.view(&arena->match, RP_NO_SEAT, view);
}

int32_t seen_field(int32_t entity, int field)
{
    rp_view view = {0};
    capture(&view);
    const rp_entity *found = rp_view_find(&view, entity);
    if (!found) cr_assert_fail("the view has no entity %d", entity);
    int32_t value = found ? rp_view_fields(&view, found)[field] : 0;
    rp_view_free(&view);
    return value;
}

rp_standing standing_of(int64_t account)
{
    rp_result result;
    rp_arena_mode.result(&arena->match, &result);
    rp_standing found = {0};
    RP_EACH (const rp_standing, standing, &result.standings)
        if (standing->account == account) found = *standing;
    free(result.standings.items);
    EXPECT_EQ(found.account, account);
    return found;
}

const char *ending(void)
{
    rp_result result;
    rp_arena_mode.result(&arena->match, &result);
    free(result.standings.items);
    return arena->match.stage == RP_STAGE_OVER ? result.ending : "not over";
}

rp_vec place_of(const char *pattern)
{
    const rp_match *match = &arena->match;
    const rp_event *event = nth_event(match, 0, pattern);
    return rp_vec_of((rp_point){event_field(match, event, "x") * RP_GRID_STEP,
                                event_field(match, event, "y") * RP_GRID_STEP,
                                event_field(match, event, "z") * RP_GRID_STEP});
}

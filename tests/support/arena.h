/* One arena match at a time, staged by hand. Lengths are metres, and bodies go by their ids. */
#pragma once

#include "proto/motion/angle.h"
#include "server/game/arena/bodies.h"
#include "tests/support/events.h"

#define ARENA_SUITE(name) SUITE(name, .fini = end)

/* East is +X and south is +Z. */
enum { EAST = 0, SOUTH = RP_QUARTER_TURN, WEST = RP_HALF_TURN, NORTH = 3 * RP_QUARTER_TURN };

/* The base pack's sword, pressed before the first step, starts on tick 1. */
enum { ATTACK_TICKS = 30, PEAK_TICK = 16 };

/* Pieces of the changes that begin() takes. Each section can be named once. */
#define SWORD(keys) "weapons: {sword: {" keys "}}\n"
#define HERO(keys) "bodies: {hero: {" keys "}}\n"
#define MAP(keys) "maps: {field: {" keys "}}\n"
#define RULES(keys) "rules: {test: {" keys "}}\n"

extern const char arena_base_pack[];
extern rp_arena *arena;

/* Ends any earlier match, and begins one on the base pack with `changes` merged over it. Play
 * starts with the first step. */
void begin(const char *changes);
void begin_seeded(const char *changes, uint64_t seed);
void end(void);
/* What a client would fetch. */
rp_bytes public_pack(void);

/* Seats an account where the rules choose. A new player's account is their seat plus one. */
int32_t join_as(int64_t account);
int32_t player_at(double x, double z, int32_t facing);
int32_t npc_at(const char *type, double x, double z, int32_t facing);
/* An NPC that does nothing. */
int32_t dummy_at(double x, double z);
bool admits(int64_t account);
void leave(int32_t id);

rp_body *body(int32_t id);
rp_vec position(int32_t id);
void move_to(int32_t id, double x, double y, double z);
int32_t health(int32_t id);
int32_t energy(int32_t id);

/* A press lasts one step, and the rest until they are changed. */
void press(int32_t id, int32_t button);
void hold_attack(int32_t id, bool is_held);
void walk(int32_t id, int32_t heading);
void face(int32_t id, int32_t facing);
void aim(int32_t id, double x, double y, double z);
/* The player sees the others this many ticks in the past. */
void look_back(int32_t id, int32_t ticks);

void run(int ticks);
void run_to(int32_t tick);
/* Presses attack, and runs until the base sword could attack again. */
void attack(int32_t id);

/* What a client is sent. */
int32_t own_field(int32_t id, int field);
int32_t seen_field(int32_t entity, int field);
void capture(rp_view *view);
/* In the result that the match would have now. */
rp_standing standing_of(int64_t account);
const char *ending(void);

#define SAW(count, ...) EXPECT_EVENTS(&arena->match, count, __VA_ARGS__)
#define EACH(field, ...) field_of_each(&arena->match, format_text(__VA_ARGS__), field)
/* The x, y and z of the first matching event. */
rp_vec place_of(const char *pattern);

/* One battle at a time, staged by hand: A and B against X, Y and Z, with a player on each side.
 *
 * All have 100 HP and deal 10 with an attack. A has 60 turns before anyone else has one; then come
 * X, Y, Z and B. Each has the skill `move`, for a test to shape, and `idle`, which does nothing. */
#pragma once

#include "server/game/battle/fighters.h"
#include "tests/support/events.h"

#define BATTLE_SUITE(name) SUITE(name, .fini = battle_end)

/* Pieces of the changes that battle_begin() takes. Each section can be named once. */
#define MOVE(keys) "skills: {move: {" keys "}}\n"
#define STATUS_MOVE(keys) MOVE("effect: status, power: null, damage_type: null, " keys)
#define STATUSES(entries) "statuses: {" entries "}\n"
#define FIGHTERS(entries) "fighters: {" entries "}\n"
#define RULES(keys) "rules: {test: {" keys "}}\n"
#define ONE_ON_ONE "parties: {left: {fighters: [A]}, right: {fighters: [X]}}\n"
#define AGAINST_AI RULES("enemies: [right]")
#define PRACTICE RULES("enemies: [right], practice: true")

extern const char battle_base_pack[];
extern rp_match *battle;

/* Ends any earlier battle, and makes one on the base pack with `changes` merged over it. */
void battle_create(const char *changes, uint64_t seed);
/* With the party `left` in seat 0, and `right` in seat 1. */
void battle_seat(int seat, int64_t account);
/* These create it, and fill its seats with the accounts 1 and 2. */
void battle_begin(const char *changes);
void battle_begin_seeded(const char *changes, uint64_t seed);
void battle_end(void);

/* A fighter goes by its letter. */
rp_fighter *battle_fighter(char name);
char battle_name_of(int32_t id);
char battle_actor(void);
#define HP(name) (battle_fighter(name)->now.hp)
#define SP(name) (battle_fighter(name)->now.sp)

/* As in "attack X", "skill move X", "item potion A" or "guard". */
rp_choice battle_choice(const char *words);
/* "", or the refusal as "code: sentence". A refusal that changes anything fails the test. */
const char *battle_try_at(int seat, int64_t sequence, const char *words);
const char *battle_try(int seat, const char *words);
/* Forgets the events so far, and makes the choice for whoever's turn it is. */
void battle_do(const char *words);
/* The others idle until it is this fighter's turn. */
void battle_wait_for(char name);
/* Everyone idles for so many turns. Returns who had them: "AABA". */
const char *battle_idle(int turns);

/* The coming turns as clients see them, and as a choice would make them. */
const char *battle_forecast(void);
const char *battle_preview(const char *words);

/* Each event with the fighters that it names: "cast A, strike AX, result AX". */
const char *battle_story(void);
/* In the patterns of events.h, a capital letter stands for that fighter. */
const char *battle_pattern(const char *pattern);
#define SAW(count, pattern) EXPECT_EVENTS(battle, count, "%s", battle_pattern(pattern))
#define COUNT(pattern) count_events(battle, battle_pattern(pattern))
#define EACH(field, pattern) field_of_each(battle, battle_pattern(pattern), field)

/* One field of each entity of a kind that this seat sees, with spaces between. */
const char *battle_seen(int seat, const char *kind, const char *field);
int32_t battle_own(int seat, int field);

/* Of the result that the battle would have now. The verdict is as in "knockout win loss". */
rp_standing battle_standing(int seat);
const char *battle_verdict(void);

/* One puzzle at a time, drawn in the test and seen as a client sees it.
 *
 * A drawing has '/' between its rows. Pieces have the ids from 1, in reading order. Choices are
 * letters: U R D L step, u r d l light, '.' waits, '<' undoes, '>' redoes, '0' restarts, 'y' and
 * 'n' vote, and 'q' gives up. 'M' and '!' are a step and a lighting with no direction. */
#pragma once

#include "server/content/pack.h"
#include "server/game/puzzle/state.h"
#include "tests/support/events.h"

#define PUZZLE_SUITE(name) SUITE(puzzle_##name, .fini = puzzle_end)

/* Pieces of the changes that puzzle_begin takes. Each can be given once. */
#define PIECES(entries) "pieces: {" entries "}\n"
#define LEVEL(keys) "levels: {test: {" keys "}}\n"
#define LEGEND(symbols) LEVEL("legend: {" symbols "}")
#define RULES(keys) "rules: {test: {" keys "}}\n"

extern rp_match *staged;

/* The pieces in stage.c, and one level and rule set, both called "test". Unless `changes` name a
 * goal it is the exit, and a drawing that has none gets one that is out of reach. */
const char *puzzle_pack_text(const char *drawing, const char *changes);

/* Ends any earlier match, and seats a player for each '@'. An account is its seat plus one. */
void puzzle_begin(const char *drawing, const char *changes);
void puzzle_begin_hard(const char *drawing, const char *changes);
/* Takes over the pack, and seats nobody. */
void puzzle_open(rp_pack *compiled, const char *rules, const rp_picks *setup);
void puzzle_end(void);

/* Each is made by the seat whose turn it is, or else by the first; a digit from 1 before a choice
 * names the seat's account instead. Spaces are ignored, and a refusal fails the test. */
void puzzle_play(const char *letters);
rp_choice puzzle_choice(char letter);

/* Also that it changed nothing. */
#define EXPECT_REFUSED(letters, code, cause)                                                       \
    puzzle_expect_refused(EXPECTATION(letters), staged->tick, code, cause)
void puzzle_expect_refused(expectation at, int64_t sequence, const char *code, const char *cause);

/* Drawn from the view with the pieces' own symbols; an open door is '_' and a dead hunter 'x'. */
const char *puzzle_picture(void);
#define EXPECT_BOARD(wanted) EXPECT_TEXT(puzzle_picture(), wanted)

/* Fields by name. Enums and entries come as their names, by the functions that end in _word. */
int32_t puzzle_seen(int32_t id, const char *field);
const char *puzzle_seen_word(int32_t id, const char *field);
int32_t puzzle_own(int seat, const char *field);
#define MATCH(field) puzzle_seen(RP_PUZZLE_MATCH_ID, field)
#define SEAT(seat, field) puzzle_seen(RP_PUZZLE_FIRST_SEAT_ID + (seat), field)

/* The result that the match would have now. It lasts until the next call. */
const rp_result *puzzle_result(void);

/* As hex, which lasts until the test ends. */
const char *puzzle_saved(void);
/* Puts a loaded copy in the match's place. */
void puzzle_save_and_load(void);

#define SAW(count, ...) EXPECT_EVENTS(staged, count, __VA_ARGS__)
/* The kinds of the events since the last call, with spaces between. */
const char *puzzle_news(void);

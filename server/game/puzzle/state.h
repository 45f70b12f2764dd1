/* A puzzle match. The position is the pieces and the world, each with its own past. Seats, votes
 * and the count of undos are outside it: undo leaves them as they are. */
#pragma once

#include "server/game/common/undo.h"
#include "server/game/puzzle/content.h"
#include "server/game/puzzle/schema.h"

typedef struct rp_puzzle_behaviour rp_puzzle_behaviour;

enum { RP_PUZZLE_MEMORY_SLOTS = 3 };

/* Where a tally stops: far enough below INT32_MAX to add to. */
enum { RP_PUZZLE_COUNT_MAX = 1000000000 };

/* Zeroed, the piece is gone. It is small because most pieces keep a copy every turn. */
typedef struct {
    int32_t health;
    uint16_t cell;                          /* the top left one, or RP_PUZZLE_NOWHERE */
    int16_t countdown;                      /* 0 while none is running */
    int16_t is_flat;                        /* others can stand on it */
    int16_t memory[RP_PUZZLE_MEMORY_SLOTS]; /* the behaviour's own */
} rp_puzzle_piece_state;

typedef struct {
    rp_puzzle_piece_state state;
    rp_past past;
    const rp_puzzle_behaviour *behaviour;
    const rp_puzzle_kind *kind;
    const rp_puzzle_placement *placement; /* NULL if it was summoned */
    rp_puzzle_stats stats;
    int32_t id;
    int32_t size;
    int32_t seat; /* a hunter's, or RP_NO_SEAT */
} rp_puzzle_piece;

typedef struct {
    int32_t kills, damage_dealt, damage_taken;
} rp_puzzle_tally;

/* Sets of seats have a bit for each. */
typedef struct {
    int32_t moves;
    int32_t trail; /* a checksum of those moves */
    int32_t moved; /* the seats that have moved in the unfinished round */
    int32_t drawn; /* from the generator */
    bool is_solved, has_fallen;
    rp_puzzle_tally tallies[RP_PUZZLE_HUNTERS_MAX];
} rp_puzzle_world;

enum { RP_PUZZLE_WORD_BITS = 64 };

/* A bit for each cell. Word 0 and the one after the last stay 0, so that shifts need no checks. */
typedef struct {
    uint64_t words[RP_PUZZLE_CELLS_MAX / RP_PUZZLE_WORD_BITS + 3];
} rp_puzzle_cells;

/* How far cells are from the nearest hunter, as far out as anyone has asked. */
typedef struct {
    rp_puzzle_cells open;     /* what paths may cross */
    rp_puzzle_cells rings[3]; /* the cells reached, by their distance modulo 3 */
    rp_puzzle_cells unreached;
    size_t words;
    int outermost; /* the ring that was added to last */
    bool is_fresh, is_spent;
} rp_puzzle_scent;

typedef struct {
    int64_t account;
    rp_puzzle_presence presence;
    int32_t absences; /* deadlines missed in a row */
} rp_puzzle_player;

typedef struct {
    rp_puzzle_proposal proposal;
    int32_t proposer;
    int32_t awaited;     /* the seats that have yet to consent */
    bool is_unanimous;   /* everyone who is on the board has a say in it */
    int32_t have_asked;  /* the seats that have made a proposal in this position */
    bool needs_everyone; /* a few have had their own undo since the world last ticked */
} rp_puzzle_vote;

typedef struct {
    rp_match match;
    const rp_puzzle_rules *rules;
    const rp_puzzle_level *level;
    rp_puzzle_difficulty difficulty;

    int32_t round; /* rounds begun and not undone */
    rp_puzzle_world world;
    rp_past world_past;
    /* The level's in reading order, then the summoned. They never move in memory. */
    RP_LIST(rp_puzzle_piece) pieces;
    /* A letter for each seat in each round. What lies beyond `round` can be redone. */
    RP_LIST(char) letters;

    int32_t undos;
    rp_puzzle_player players[RP_PUZZLE_HUNTERS_MAX];
    rp_puzzle_vote vote;
    rp_puzzle_ending ending;

    /* These follow from the rest. */
    rp_puzzle_piece *hunters[RP_PUZZLE_HUNTERS_MAX];
    rp_puzzle_piece **standing; /* by cell */
    rp_puzzle_scent scent;
    rp_random random;
    bool is_stirred;         /* something happened that fixtures or the goal may care about */
    bool has_monster_fallen; /* since its script last heard */
} rp_puzzle;

static inline int32_t rp_puzzle_seat_bit(int seat)
{
    return 1 << seat;
}

static inline bool rp_puzzle_is_present(const rp_puzzle *puzzle, int seat)
{
    return puzzle->players[seat].presence == RP_PUZZLE_PRESENT;
}

static inline int32_t rp_puzzle_all_seats(const rp_puzzle *puzzle)
{
    return rp_puzzle_seat_bit(puzzle->match.seat_count) - 1;
}

static inline int32_t rp_puzzle_seats_present(const rp_puzzle *puzzle)
{
    int32_t seats = 0;
    for (int seat = 0; seat < puzzle->match.seat_count; seat++)
        if (rp_puzzle_is_present(puzzle, seat)) seats |= rp_puzzle_seat_bit(seat);
    return seats;
}

static inline void rp_puzzle_restart_clock(rp_puzzle *puzzle)
{
    if (puzzle->match.seat_count > 1) rp_match_wait(&puzzle->match, puzzle->rules->turn_ticks);
}

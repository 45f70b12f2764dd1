/* A breadth-first search over the real rules. It keeps one match, and gets from position to
 * position by undoing and playing moves, so a position costs it a few bytes and it knows no kind of
 * piece. */
#include "server/game/puzzle/solver.h"

#include "server/game/common/script.h"
#include "server/game/puzzle/behaviour.h"
#include "server/game/puzzle/turns.h"

#include <assert.h>

/* Getting from one position to the next is usually a few moves, but can be as many as the search is
 * deep, and a move takes as long as there are pieces, or as its triggers do. So work has a
 * bound of its own. */
enum { PIECE_TICKS_PER_POSITION = 400, FIRST_SLOTS = 1024 };

typedef struct {
    int32_t parent;
    uint16_t depth;
    uint8_t seat, move;
} node;

static_assert(RP_PUZZLE_ROUNDS_MAX * RP_PUZZLE_HUNTERS_MAX <= UINT16_MAX, "a depth must fit");

/* Open addressing, at most half full; 0 is a free slot. */
typedef struct {
    uint64_t *slots;
    size_t count, capacity;
} fingerprints;

typedef struct {
    rp_puzzle *puzzle;
    rp_events events;
    RP_LIST(node) nodes;   /* also the queue */
    RP_LIST(int32_t) path; /* the node at each depth, from the root to the latest visited */
    fingerprints seen;
    int64_t piece_ticks;
} search;

static uint64_t *slot_for(const fingerprints *set, uint64_t print)
{
    size_t at = print & (set->capacity - 1);
    while (set->slots[at] && set->slots[at] != print) at = (at + 1) & (set->capacity - 1);
    return &set->slots[at];
}

static void grow(fingerprints *set)
{
    fingerprints old = *set;
    set->capacity = old.capacity ? 2 * old.capacity : FIRST_SLOTS;
    set->slots = rp_alloc(set->capacity * sizeof *set->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i]) *slot_for(set, old.slots[i]) = old.slots[i];
    free(old.slots);
}

static bool add_if_new(fingerprints *set, uint64_t print)
{
    if (2 * set->count >= set->capacity) grow(set);
    uint64_t *slot = slot_for(set, print);
    if (*slot) return false;
    *slot = print;
    set->count++;
    return true;
}

/* The finaliser of SplitMix64. */
static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* Equal for positions with the same future. Unlike the state hash it leaves out the tallies and
 * the dead, and does not tell apart two pieces of a kind that never acts, such as blocks. Two of a
 * million positions share one by chance in one search out of 30 million. */
static uint64_t fingerprint(const rp_puzzle *puzzle)
{
    uint64_t sum = mix((uint64_t)puzzle->world.drawn << 32 | (uint64_t)puzzle->world.moved);
    if (puzzle->match.script) sum += mix(rp_script_fingerprint(puzzle->match.script));
    uint64_t summoned = RP_PUZZLE_PIECES_MAX;
    RP_EACH (const rp_puzzle_piece, piece, &puzzle->pieces) {
        uint64_t state[2];
        static_assert(sizeof state == sizeof piece->state, "a state has no padding");
        memcpy(state, &piece->state, sizeof state);
        if (!state[0] && !state[1]) continue;
        uint64_t order = 0;
        if (piece->behaviour->act || piece->seat != RP_NO_SEAT)
            order = piece->placement ? (uint64_t)piece->id : ++summoned;
        uint64_t identity = order << 32 | (uint64_t)(piece->kind->entry.index + 1);
        sum += mix(mix(mix(identity) + state[0]) + state[1]);
    }
    return sum ? sum : 1;
}

static void play(search *s, int seat, rp_puzzle_move move)
{
    rp_puzzle_play(s->puzzle, seat, move);
    const rp_script *script = s->puzzle->match.script;
    size_t scripted = script ? rp_script_effort(script) + s->events.count : 0;
    s->piece_ticks += (int64_t)RP_MAX(s->puzzle->pieces.count, scripted);
    s->events.count = 0;
}

/* Undo takes back whole rounds, so in co-op it may go further back than it has to. */
static void go_to(search *s, int32_t target)
{
    const node *nodes = s->nodes.items;
    size_t depth = nodes[target].depth;
    RP_LIST_RESERVE(&s->path, depth + 1);
    int32_t shared = target;
    for (; nodes[shared].depth >= s->path.count || s->path.items[nodes[shared].depth] != shared;
         shared = nodes[shared].parent)
        s->path.items[nodes[shared].depth] = shared;
    s->path.count = depth + 1;

    while (s->puzzle->world.moves > nodes[shared].depth) rp_puzzle_undo(s->puzzle);
    while ((size_t)s->puzzle->world.moves < depth) {
        const node *next = &nodes[s->path.items[s->puzzle->world.moves + 1]];
        play(s, next->seat, next->move);
    }
}

/* Queues the new positions that are one move on. Returns true if the last of them is solved. */
static bool expand(search *s, int32_t parent)
{
    rp_puzzle *puzzle = s->puzzle;
    go_to(s, parent);
    int seat = rp_puzzle_seat_to_move(puzzle);
    bool is_legal[RP_PUZZLE_MOVES];
    for (rp_puzzle_move move = 0; move < RP_PUZZLE_MOVES; move++)
        is_legal[move] = !rp_puzzle_move_objection(puzzle, puzzle->hunters[seat], move);

    /* Waiting comes first, so that a solution does not fidget where it has time to kill. */
    for (unsigned i = 0; i < RP_PUZZLE_MOVES; i++) {
        rp_puzzle_move move = (RP_PUZZLE_MOVE_WAIT + i) % RP_PUZZLE_MOVES;
        if (!is_legal[move]) continue;
        go_to(s, parent);
        play(s, seat, move);
        if (puzzle->world.has_fallen) continue;
        if (!puzzle->world.is_solved && !add_if_new(&s->seen, fingerprint(puzzle))) continue;
        *RP_LIST_ADD(&s->nodes) =
            (node){parent, (uint16_t)puzzle->world.moves, (uint8_t)seat, (uint8_t)move};
        if (puzzle->world.is_solved) return true;
    }
    return false;
}

static bool must_stop(const search *s, const rp_search_limits *limits)
{
    return s->nodes.count + RP_PUZZLE_MOVES > (size_t)limits->positions_max ||
           s->piece_ticks > (int64_t)limits->positions_max * PIECE_TICKS_PER_POSITION ||
           s->puzzle->round >= RP_PUZZLE_ROUNDS_MAX ||
           (limits->is_cancelled && atomic_load(limits->is_cancelled));
}

static rp_search_status run(search *s, const rp_search_limits *limits)
{
    *RP_LIST_ADD(&s->nodes) = (node){0};
    *RP_LIST_ADD(&s->path) = 0;
    add_if_new(&s->seen, fingerprint(s->puzzle));
    for (size_t next = 0; next < s->nodes.count; next++) {
        if (must_stop(s, limits)) return RP_SEARCH_GAVE_UP;
        if (expand(s, (int32_t)next)) return RP_SEARCH_SOLVED;
    }
    return RP_SEARCH_UNSOLVABLE;
}

/* The last node is the solved one. */
static void write_out(search *s, rp_solution *solution)
{
    go_to(s, (int32_t)s->nodes.count - 1);
    int32_t trail = 0;
    for (size_t depth = 1; depth < s->path.count; depth++) {
        const node *at = &s->nodes.items[s->path.items[depth]];
        trail = rp_puzzle_trail_after(trail, at->move);
        *RP_LIST_ADD(&solution->choices) =
            (rp_seat_choice){at->seat, rp_puzzle_choice_of_move(at->move), trail};
    }
}

void rp_puzzle_solve(const rp_rules *rules, const rp_picks *setup, const rp_search_limits *limits,
                     rp_solution *solution)
{
    search s = {0};
    rp_match *match = rp_match_new(rules, setup, &(rp_seed){0}, &s.events);
    for (int seat = 0; seat < match->seat_count; seat++) rp_match_seat(match, seat, seat + 1, NULL);
    s.puzzle = (rp_puzzle *)match;

    *solution = (rp_solution){.status = run(&s, limits)};
    solution->positions = (int32_t)s.nodes.count;
    if (solution->status == RP_SEARCH_SOLVED) write_out(&s, solution);

    rp_match_free(match);
    free(s.events.items);
    free(s.nodes.items);
    free(s.path.items);
    free(s.seen.slots);
}

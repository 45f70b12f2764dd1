/* Undo, as each entity's own job. An entity keeps a stack of the states that it had before the
 * turns that changed it. Undoing a turn is telling every entity its number; one that the turn left
 * alone has nothing to do. Nothing here knows what a state holds. */
#pragma once

#include "server/game/common/archive.h"

/* Each state is followed by the turn of the one beneath it. Zeroed, it is empty. */
typedef struct {
    RP_LIST(uint8_t) stack;
    int32_t top_turn; /* that replaced the top state; 0 while there is none */
} rp_past;

/* Call before changing `state`. Turns count from 1; only a turn's first call keeps anything. */
static inline void rp_past_keep(rp_past *past, int32_t turn, const void *state, size_t size)
{
    if (past->top_turn == turn) return;
    RP_LIST_RESERVE(&past->stack, past->stack.count + size + sizeof past->top_turn);
    uint8_t *end = past->stack.items + past->stack.count;
    memcpy(end, state, size);
    memcpy(end + size, &past->top_turn, sizeof past->top_turn);
    past->stack.count += size + sizeof past->top_turn;
    past->top_turn = turn;
}

/* `turn` is the latest that has not been undone. Returns whether it had changed the state. */
static inline bool rp_past_undo(rp_past *past, int32_t turn, void *state, size_t size)
{
    if (past->top_turn != turn) return false;
    past->stack.count -= size + sizeof past->top_turn;
    const uint8_t *top = past->stack.items + past->stack.count;
    memcpy(state, top, size);
    memcpy(&past->top_turn, top + size, sizeof past->top_turn);
    return true;
}

/* How many states of this size it holds. */
static inline size_t rp_past_depth(const rp_past *past, size_t size)
{
    return past->stack.count / (size + sizeof past->top_turn);
}

void rp_past_free(rp_past *past);

/* How to save one kind of state. When loading, `archive` is given a zeroed one. */
typedef struct {
    size_t size;
    void (*archive)(rp_archive *archive, void *state, const void *context);
    const void *context;
} rp_state_format;

/* Saves or loads a state and, where the archive has history, its past up to `last_turn`. */
void rp_archive_with_past(rp_archive *archive, const rp_state_format *format, void *state,
                          rp_past *past, int32_t last_turn);

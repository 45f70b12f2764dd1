/* A boss covers a square of cells, and goes through its phases as it loses health. When it acts it
 * does the first of these that it can: strike a hunter beside it, summon, chase. */
#include "server/game/puzzle/board.h"

enum { PHASE };

static const rp_puzzle_phase *phase_of(const rp_puzzle_piece *boss)
{
    return &boss->kind->phases.items[boss->state.memory[PHASE]];
}

static int16_t period_of(const rp_puzzle_piece *boss)
{
    return (int16_t)RP_MAX(boss->stats.period - phase_of(boss)->haste, 1);
}

/* The cells that touch its sides, counted along the top, the right, the bottom and the left. */
static int32_t cell_around(const rp_puzzle *puzzle, const rp_puzzle_piece *boss, int32_t index)
{
    const int32_t *steps = puzzle->level->steps;
    rp_puzzle_direction side = (rp_puzzle_direction)(index / boss->size);
    bool is_far_side = side == RP_PUZZLE_RIGHT || side == RP_PUZZLE_DOWN;
    bool is_across = side == RP_PUZZLE_UP || side == RP_PUZZLE_DOWN;
    return boss->state.cell + steps[side] * (is_far_side ? boss->size : 1) +
           index % boss->size * steps[is_across ? RP_PUZZLE_RIGHT : RP_PUZZLE_DOWN];
}

static bool strike(rp_puzzle *puzzle, const rp_puzzle_piece *boss)
{
    for (int32_t i = 0; i < RP_PUZZLE_DIRECTIONS * boss->size; i++) {
        rp_puzzle_piece *hunter = rp_puzzle_hunter_on(puzzle, cell_around(puzzle, boss, i));
        if (!hunter) continue;
        rp_puzzle_hurt(puzzle, hunter, boss, RP_NO_SEAT);
        return true;
    }
    return false;
}

static int32_t count_brood(const rp_puzzle *puzzle, const rp_puzzle_kind *kind)
{
    int32_t count = 0;
    RP_EACH (const rp_puzzle_piece, piece, &puzzle->pieces)
        count += !piece->placement && piece->kind == kind && piece->state.cell != RP_PUZZLE_NOWHERE;
    return count;
}

static bool summon(rp_puzzle *puzzle, const rp_puzzle_piece *boss)
{
    const rp_puzzle_phase *phase = phase_of(boss);
    if (!phase->summons || !rp_puzzle_can_summon(puzzle) ||
        count_brood(puzzle, phase->summons) >= phase->brood_max)
        return false;
    int32_t free_cells[RP_PUZZLE_DIRECTIONS * RP_PUZZLE_SIZE_MAX];
    int32_t count = 0;
    for (int32_t i = 0; i < RP_PUZZLE_DIRECTIONS * boss->size; i++) {
        int32_t cell = cell_around(puzzle, boss, i);
        if (rp_puzzle_is_free(puzzle, cell)) free_cells[count++] = cell;
    }
    if (count == 0) return false;
    rp_puzzle_summon(puzzle, boss, phase->summons, free_cells[rp_puzzle_draw(puzzle, count)]);
    return true;
}

static bool has_room(const rp_puzzle *puzzle, const rp_puzzle_piece *boss, rp_puzzle_direction way)
{
    for (int32_t i = 0; i < boss->size; i++)
        if (!rp_puzzle_is_free(puzzle, cell_around(puzzle, boss, (int32_t)way * boss->size + i)))
            return false;
    return true;
}

/* In steps over an empty board, from the boss if it stood at `corner`. */
static int32_t distance_to_hunters(const rp_puzzle *puzzle, const rp_puzzle_piece *boss,
                                   int32_t corner)
{
    int32_t nearest = INT32_MAX;
    for (int seat = 0; seat < puzzle->match.seat_count; seat++) {
        const rp_puzzle_piece *hunter = puzzle->hunters[seat];
        if (!rp_puzzle_is_solid(&hunter->state)) continue;
        rp_puzzle_gap gap = rp_puzzle_gap_to(rp_puzzle_place_of(puzzle, hunter),
                                             puzzle->level->cells.items[corner], boss->size);
        nearest = RP_MIN(nearest, gap.across + gap.down);
    }
    return nearest;
}

static void chase(rp_puzzle *puzzle, rp_puzzle_piece *boss)
{
    int32_t distance = distance_to_hunters(puzzle, boss, boss->state.cell);
    for (rp_puzzle_direction way = 0; way < RP_PUZZLE_DIRECTIONS; way++) {
        if (!has_room(puzzle, boss, way) ||
            distance_to_hunters(puzzle, boss, rp_puzzle_beside(puzzle, boss, way)) >= distance)
            continue;
        rp_puzzle_step(puzzle, boss, way);
        return;
    }
}

static void begin(rp_puzzle_piece *boss)
{
    if (!boss->placement->countdown) boss->state.countdown = period_of(boss);
}

static void act(rp_puzzle *puzzle, rp_puzzle_piece *boss)
{
    rp_puzzle_change(puzzle, boss)->countdown = period_of(boss);
    if (!strike(puzzle, boss) && !summon(puzzle, boss) && phase_of(boss)->chases)
        chase(puzzle, boss);
}

static void wounded(rp_puzzle *puzzle, rp_puzzle_piece *boss)
{
    const rp_puzzle_phase *last = boss->kind->phases.items + boss->kind->phases.count - 1;
    while (phase_of(boss) < last &&
           boss->state.health * 100 <= boss->stats.health * phase_of(boss)[1].health_percent) {
        rp_puzzle_change(puzzle, boss)->memory[PHASE]++;
        RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_PHASE, boss->id, boss->state.memory[PHASE]);
    }
}

static void describe(const rp_puzzle_piece *boss, rp_puzzle_look *look)
{
    look->phase = boss->state.memory[PHASE];
}

static void limit_memory(const rp_puzzle_piece *boss, int32_t limits[RP_PUZZLE_MEMORY_SLOTS])
{
    limits[PHASE] = (int32_t)boss->kind->phases.count - 1;
}

const rp_puzzle_behaviour rp_puzzle_boss = {
    RP_PUZZLE_MONSTER,  .begin = begin,       .act = act,
    .wounded = wounded, .describe = describe, .limit_memory = limit_memory,
};

#include "server/game/puzzle/triggers.h"

void rp_puzzle_note_arrival(rp_puzzle *puzzle, const rp_puzzle_piece *piece, rp_puzzle_cell from)
{
    if (!rp_script_awaits(&puzzle->match, RP_WHEN_ENTER)) return;
    RP_EACH (const rp_puzzle_piece, fixture, &puzzle->pieces) {
        if (!fixture->behaviour->is_fixture || puzzle->standing[fixture->state.cell] != piece)
            continue;
        rp_puzzle_gap gap =
            rp_puzzle_gap_to(rp_puzzle_place_of(puzzle, fixture), from, piece->size);
        if (gap.across + gap.down > 0)
            rp_script_note(&puzzle->match, RP_WHEN_ENTER, rp_puzzle_actor(piece),
                           fixture->kind->entry.index);
    }
}

void rp_puzzle_note_clearing(rp_puzzle *puzzle)
{
    if (!puzzle->has_monster_fallen) return;
    puzzle->has_monster_fallen = false;
    RP_EACH (const rp_puzzle_piece, piece, &puzzle->pieces)
        if (piece->behaviour->is_monster && piece->state.cell != RP_PUZZLE_NOWHERE) return;
    rp_script_note(&puzzle->match, RP_WHEN_CLEARED, RP_NOBODY, 0);
}

/* One on each free cell of the zone, in reading order, until there are enough. */
static void summon(rp_puzzle *puzzle, const rp_effect *effect)
{
    const rp_puzzle_piece *end = puzzle->pieces.items + puzzle->pieces.count;
    int32_t wanted = effect->amount;
    for (const rp_puzzle_piece *spot = puzzle->pieces.items; spot < end && wanted > 0; spot++) {
        if (spot->kind->entry.index != effect->thing ||
            !rp_puzzle_is_free(puzzle, spot->state.cell) || !rp_puzzle_can_summon(puzzle))
            continue;
        rp_puzzle_summon(puzzle, spot, (const rp_puzzle_kind *)effect->entry, spot->state.cell);
        wanted--;
    }
}

static void work_doors(rp_puzzle *puzzle, const rp_effect *effect)
{
    RP_EACH (rp_puzzle_piece, door, &puzzle->pieces)
        if (door->kind->entry.index == effect->thing)
            door->behaviour->worked(puzzle, door, effect->verb == RP_DO_OPEN);
}

/* What has no health, such as a block, is destroyed by any damage. */
static void harm(rp_puzzle *puzzle, rp_puzzle_piece *piece, int32_t amount)
{
    int32_t health = RP_MAX(piece->state.health - amount, 0);
    if (piece->stats.health > 0) {
        RP_SCRIPT_EMIT(&puzzle->match, RP_SCRIPT_HARM, piece->id, amount, health);
        rp_puzzle_wound(puzzle, piece, amount, NULL, RP_NO_SEAT);
    } else {
        rp_puzzle_crumble(puzzle, piece);
    }
}

static void heal(rp_puzzle *puzzle, rp_puzzle_piece *piece, int32_t amount)
{
    int32_t healed = RP_MIN(amount, piece->stats.health - piece->state.health);
    rp_puzzle_change(puzzle, piece)->health += healed;
    RP_SCRIPT_EMIT(&puzzle->match, RP_SCRIPT_HEAL, piece->id, healed, piece->state.health);
}

static void touch_pieces(rp_puzzle *puzzle, const rp_effect *effect, const rp_reach *reach)
{
    RP_EACH (rp_puzzle_piece, piece, &puzzle->pieces) {
        bool is_meant = reach->extent != RP_REACH_ENEMIES || piece->behaviour->is_monster;
        if (is_meant && rp_puzzle_is_solid(&piece->state) && !piece->behaviour->is_fixture &&
            rp_reach_covers(reach, rp_puzzle_actor(piece)))
            (effect->verb == RP_DO_HEAL ? heal : harm)(puzzle, piece, effect->amount);
    }
}

void rp_puzzle_enact(rp_match *match, const rp_effect *effect, const rp_reach *reach)
{
    rp_puzzle *puzzle = (rp_puzzle *)match;
    puzzle->is_stirred = true;
    switch (effect->verb) {
    case RP_DO_SPAWN: summon(puzzle, effect); break;
    case RP_DO_OPEN:
    case RP_DO_CLOSE: work_doors(puzzle, effect); break;
    case RP_DO_WIN: puzzle->world.is_solved = true; break;
    case RP_DO_LOSE: puzzle->world.has_fallen = true; break;
    default: touch_pieces(puzzle, effect, reach);
    }
}

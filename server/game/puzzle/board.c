#include "server/game/puzzle/board.h"
#include "server/game/puzzle/triggers.h"

static inline void occupy_cell(rp_puzzle *puzzle, rp_puzzle_piece *piece, int32_t cell)
{
    puzzle->standing[cell] = piece;
    rp_puzzle_scent_set_open(&puzzle->scent, cell, piece->behaviour->is_underfoot);
}

/* Pieces undo one at a time, so another may be back on this cell already. */
static inline void vacate_cell(rp_puzzle *puzzle, const rp_puzzle_piece *piece, int32_t cell)
{
    if (puzzle->standing[cell] != piece) return;
    puzzle->standing[cell] = NULL;
    rp_puzzle_scent_set_open(&puzzle->scent, cell, true);
}

static inline void occupy(rp_puzzle *puzzle, rp_puzzle_piece *piece)
{
    if (!rp_puzzle_is_solid(&piece->state)) return;
    occupy_cell(puzzle, piece, piece->state.cell);
    for (int32_t i = 1; i < piece->size * piece->size; i++)
        occupy_cell(puzzle, piece, rp_puzzle_covered_cell(puzzle, piece, piece->state.cell, i));
}

static inline void vacate(rp_puzzle *puzzle, const rp_puzzle_piece *piece, int32_t corner)
{
    vacate_cell(puzzle, piece, corner);
    for (int32_t i = 1; i < piece->size * piece->size; i++)
        vacate_cell(puzzle, piece, rp_puzzle_covered_cell(puzzle, piece, corner, i));
}

rp_puzzle_piece *rp_puzzle_add(rp_puzzle *puzzle, const rp_puzzle_kind *kind)
{
    rp_puzzle_piece *piece = &puzzle->pieces.items[puzzle->pieces.count++];
    *piece = (rp_puzzle_piece){
        .past = piece->past, /* empty, but with the memory of whatever had this place before */
        .behaviour = rp_puzzle_behaviours[kind->behaviour],
        .kind = kind,
        .stats = kind->stats[puzzle->difficulty],
        .id = (int32_t)puzzle->pieces.count,
        .size = kind->size,
        .seat = RP_NO_SEAT,
    };
    return piece;
}

static void bring_in(rp_puzzle *puzzle, rp_puzzle_piece *piece, int32_t cell)
{
    int32_t countdown = piece->placement ? piece->placement->countdown : 0;
    *rp_puzzle_change(puzzle, piece) = (rp_puzzle_piece_state){
        .health = piece->stats.health,
        .cell = (uint16_t)cell,
        .countdown = (int16_t)(countdown ? countdown : piece->stats.period),
    };
    if (piece->behaviour->begin) piece->behaviour->begin(piece);
    occupy(puzzle, piece);
    puzzle->is_stirred = true;
}

static void clear_grid(rp_puzzle *puzzle)
{
    for (size_t cell = 0; cell < puzzle->level->cells.count; cell++) puzzle->standing[cell] = NULL;
    rp_puzzle_scent_init(&puzzle->scent, puzzle->level);
}

void rp_puzzle_board_init(rp_puzzle *puzzle)
{
    const rp_puzzle_level *level = puzzle->level;
    puzzle->pieces.items = rp_alloc(level->pieces_max * sizeof(rp_puzzle_piece));
    puzzle->pieces.capacity = level->pieces_max;
    puzzle->standing = rp_alloc(level->cells.count * sizeof(void *));
    puzzle->random.seed = rp_seed_from_number((uint64_t)level->seed);
    clear_grid(puzzle);

    int32_t hunters = 0;
    RP_EACH (const rp_puzzle_placement, placement, &level->placements) {
        bool is_hunter = placement->kind->behaviour == RP_PUZZLE_HUNTER;
        if (!rp_puzzle_is_placed(placement, puzzle->difficulty) ||
            (is_hunter && hunters == puzzle->match.seat_count))
            continue;
        rp_puzzle_piece *piece = rp_puzzle_add(puzzle, placement->kind);
        piece->placement = placement;
        if (is_hunter) {
            piece->seat = hunters;
            puzzle->hunters[hunters++] = piece;
        }
        bring_in(puzzle, piece, placement->cell);
    }
}

void rp_puzzle_board_free(rp_puzzle *puzzle)
{
    for (size_t i = 0; i < puzzle->pieces.capacity; i++)
        rp_past_free(&puzzle->pieces.items[i].past);
    free(puzzle->pieces.items);
    free(puzzle->standing);
}

bool rp_puzzle_board_rebuild(rp_puzzle *puzzle)
{
    clear_grid(puzzle);
    RP_EACH (rp_puzzle_piece, piece, &puzzle->pieces) {
        if (!rp_puzzle_is_solid(&piece->state)) continue;
        for (int32_t i = 0; i < piece->size * piece->size; i++)
            if (puzzle->standing[rp_puzzle_covered_cell(puzzle, piece, piece->state.cell, i)])
                return false;
        occupy(puzzle, piece);
    }
    return true;
}

void rp_puzzle_summon(rp_puzzle *puzzle, const rp_puzzle_piece *summoner,
                      const rp_puzzle_kind *kind, int32_t cell)
{
    rp_puzzle_piece *piece = rp_puzzle_add(puzzle, kind);
    bring_in(puzzle, piece, cell);
    rp_puzzle_cell at = rp_puzzle_place_of(puzzle, piece);
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_SUMMON, piece->id, at.x, at.y, kind->entry.index,
            summoner->id);
}

void rp_puzzle_step(rp_puzzle *puzzle, rp_puzzle_piece *piece, rp_puzzle_direction direction)
{
    rp_puzzle_cell from = rp_puzzle_place_of(puzzle, piece);
    vacate(puzzle, piece, piece->state.cell);
    rp_puzzle_change(puzzle, piece)->cell = (uint16_t)rp_puzzle_beside(puzzle, piece, direction);
    occupy(puzzle, piece);
    rp_puzzle_cell to = rp_puzzle_place_of(puzzle, piece);
    bool may_meet_fixture = to.has_fixture || piece->size > 1;
    if (from.has_fixture || may_meet_fixture) puzzle->is_stirred = true;
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_STEP, piece->id, to.x, to.y, (int32_t)direction);
    if (may_meet_fixture) rp_puzzle_note_arrival(puzzle, piece, from);
}

void rp_puzzle_set_flat(rp_puzzle *puzzle, rp_puzzle_piece *piece, bool is_flat)
{
    vacate(puzzle, piece, piece->state.cell);
    rp_puzzle_change(puzzle, piece)->is_flat = is_flat;
    occupy(puzzle, piece);
    puzzle->is_stirred = true;
}

void rp_puzzle_remove(rp_puzzle *puzzle, rp_puzzle_piece *piece)
{
    vacate(puzzle, piece, piece->state.cell);
    *rp_puzzle_change(puzzle, piece) = (rp_puzzle_piece_state){0};
    puzzle->is_stirred = true;
}

static void die(rp_puzzle *puzzle, rp_puzzle_piece *piece, const rp_puzzle_piece *killer, int seat)
{
    rp_puzzle_cell at = rp_puzzle_place_of(puzzle, piece);
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_DEATH, piece->id, at.x, at.y, killer ? killer->id : 0,
            seat);
    puzzle->has_monster_fallen |= piece->behaviour->is_monster;
    rp_script_note_death(&puzzle->match, rp_puzzle_actor(piece),
                         (rp_actor){killer ? killer->id : 0, seat}, piece->kind->drops);
    if (piece->seat != RP_NO_SEAT) {
        rp_puzzle_set_flat(puzzle, piece, true);
        puzzle->world.has_fallen = true;
        return;
    }
    rp_puzzle_remove(puzzle, piece);
    if (seat != RP_NO_SEAT) puzzle->world.tallies[seat].kills++;
}

/* Triggers can heal, so there is no end to the damage that a piece can take. */
static void add_to_tally(int32_t *tally, int32_t damage)
{
    *tally = RP_MIN(*tally + damage, RP_PUZZLE_COUNT_MAX);
}

void rp_puzzle_wound(rp_puzzle *puzzle, rp_puzzle_piece *target, int32_t damage,
                     const rp_puzzle_piece *source, int seat)
{
    int32_t before = target->state.health;
    int32_t lost = RP_MIN(damage, before);
    rp_puzzle_change(puzzle, target)->health -= lost;
    if (target->seat != RP_NO_SEAT)
        add_to_tally(&puzzle->world.tallies[target->seat].damage_taken, lost);
    else if (seat != RP_NO_SEAT)
        add_to_tally(&puzzle->world.tallies[seat].damage_dealt, lost);
    rp_script_note_wound(&puzzle->match, rp_puzzle_actor(target), before, before - lost,
                         target->stats.health);

    if (target->state.health == 0)
        die(puzzle, target, source, seat);
    else if (target->behaviour->wounded)
        target->behaviour->wounded(puzzle, target);
}

void rp_puzzle_hurt(rp_puzzle *puzzle, rp_puzzle_piece *target, const rp_puzzle_piece *source,
                    int seat)
{
    int32_t dealt = rp_puzzle_damage(source->kind, target->kind, puzzle->difficulty);
    rp_puzzle_cell at = rp_puzzle_place_of(puzzle, target);
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_HIT, source->id, target->id, at.x, at.y, dealt,
            rp_index_of(source->kind->damage_type), RP_MAX(target->state.health - dealt, 0));
    rp_puzzle_wound(puzzle, target, dealt, source, seat);
}

void rp_puzzle_crumble(rp_puzzle *puzzle, rp_puzzle_piece *piece)
{
    rp_puzzle_cell at = rp_puzzle_place_of(puzzle, piece);
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_CRUMBLE, piece->id, at.x, at.y);
    rp_script_note_death(&puzzle->match, rp_puzzle_actor(piece), RP_NOBODY, piece->kind->drops);
    rp_puzzle_remove(puzzle, piece);
}

static inline void undo_piece(rp_puzzle *puzzle, rp_puzzle_piece *piece, int32_t round)
{
    rp_puzzle_piece_state undone = piece->state;
    if (!rp_past_undo(&piece->past, round, &piece->state, sizeof piece->state)) return;
    if (undone.cell == piece->state.cell && undone.is_flat == piece->state.is_flat) return;
    vacate(puzzle, piece, undone.cell);
    occupy(puzzle, piece);
    /* No cell need have opened or closed: something may have stood where a dead hunter rises. */
    if (piece->seat != RP_NO_SEAT) puzzle->scent.is_fresh = false;
}

/* The bottom of a summoned piece's past is the state of not being there. */
static bool is_yet_to_be_summoned(const rp_puzzle_piece *piece)
{
    return !piece->placement && piece->past.top_turn == 0;
}

bool rp_puzzle_is_newcomer(const rp_puzzle *puzzle, const rp_puzzle_piece *piece)
{
    return !piece->placement && piece->past.top_turn == puzzle->round &&
           rp_past_depth(&piece->past, sizeof piece->state) == 1;
}

void rp_puzzle_pieces_undo(rp_puzzle *puzzle)
{
    rp_puzzle_piece *end = puzzle->pieces.items + puzzle->pieces.count;
    int32_t round = puzzle->round;
    for (rp_puzzle_piece *piece = puzzle->pieces.items; piece < end; piece++)
        undo_piece(puzzle, piece, round);
    while (is_yet_to_be_summoned(--end)) puzzle->pieces.count--;
}

int32_t rp_puzzle_draw(rp_puzzle *puzzle, int32_t count)
{
    puzzle->random.drawn = puzzle->world.drawn;
    int32_t drawn = rp_random_between(&puzzle->random, 0, count - 1);
    puzzle->world.drawn = (int32_t)puzzle->random.drawn;
    return drawn;
}

unsigned rp_puzzle_tasks_left(const rp_puzzle *puzzle)
{
    unsigned tasks = RP_PUZZLE_TASK_TRIGGER;
    RP_EACH (const rp_puzzle_piece, piece, &puzzle->pieces)
        if (piece->state.cell != RP_PUZZLE_NOWHERE && piece->behaviour->holds_up)
            tasks |= piece->behaviour->holds_up(puzzle, piece);
    /* Once the last hunter is out, nobody is left to fight what a trigger brings in. */
    if (puzzle->level->tasks & RP_PUZZLE_TASK_ESCAPE & ~tasks) return 0;
    return tasks & puzzle->level->tasks;
}

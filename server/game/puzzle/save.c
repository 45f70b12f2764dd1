#include "server/game/puzzle/save.h"

#include "server/game/puzzle/board.h"
#include "server/game/puzzle/turns.h"

typedef struct {
    const rp_puzzle *puzzle;
    const rp_puzzle_piece *piece;
} piece_context;

static void archive_short(rp_archive *archive, int16_t *value, int32_t max)
{
    *value = (int16_t)rp_archive_choice(archive, *value, max + 1);
}

static bool fits_board(const rp_puzzle *puzzle, const rp_puzzle_piece *piece, int32_t corner)
{
    for (int32_t i = 0; i < piece->size * piece->size; i++) {
        int32_t cell = rp_puzzle_covered_cell(puzzle, piece, corner, i);
        if ((size_t)cell >= puzzle->level->cells.count || !rp_puzzle_is_floor(puzzle, cell))
            return false;
    }
    return true;
}

static bool is_possible(const rp_puzzle *puzzle, const rp_puzzle_piece *piece,
                        const rp_puzzle_piece_state *state)
{
    if (state->cell == RP_PUZZLE_NOWHERE)
        return !state->health && !state->countdown && !state->is_flat;
    if (piece->behaviour->is_fixture)
        return state->cell == piece->placement->cell &&
               (state->is_flat || piece->behaviour->resist);
    bool is_dead = piece->stats.health > 0 && state->health == 0;
    return fits_board(puzzle, piece, state->cell) && state->is_flat == is_dead &&
           (!is_dead || piece->seat != RP_NO_SEAT);
}

static void archive_piece_state(rp_archive *archive, void *saved, const void *context)
{
    const rp_puzzle *puzzle = ((const piece_context *)context)->puzzle;
    const rp_puzzle_piece *piece = ((const piece_context *)context)->piece;
    rp_puzzle_piece_state *state = saved;
    rp_archive_int(archive, &state->health, 0, piece->stats.health);
    state->cell =
        (uint16_t)rp_archive_choice(archive, state->cell, (int32_t)puzzle->level->cells.count);
    archive_short(archive, &state->countdown, piece->behaviour->act ? RP_PUZZLE_PERIOD_MAX : 0);
    archive_short(archive, &state->is_flat, 1);

    int32_t limits[RP_PUZZLE_MEMORY_SLOTS] = {0};
    if (piece->behaviour->limit_memory) piece->behaviour->limit_memory(piece, limits);
    for (int slot = 0; slot < RP_PUZZLE_MEMORY_SLOTS; slot++)
        archive_short(archive, &state->memory[slot], limits[slot]);
    rp_archive_require(archive, is_possible(puzzle, piece, state));
}

/* Undo drops a summoned piece when its past runs out, so that must end with it off the board. */
static bool was_once_absent(const rp_puzzle_piece *piece)
{
    const rp_puzzle_piece_state absent = {0};
    return piece->past.top_turn > 0 && memcmp(piece->past.stack.items, &absent, sizeof absent) == 0;
}

static void archive_pieces(rp_archive *archive, rp_puzzle *puzzle)
{
    int32_t count = (int32_t)puzzle->pieces.count;
    rp_archive_int(archive, &count, count, (int32_t)puzzle->pieces.capacity);
    for (size_t i = 0; i < (size_t)count; i++) {
        rp_puzzle_piece *piece = &puzzle->pieces.items[i];
        if (!piece->placement) {
            const rp_puzzle_kind *kind = rp_archive_entry(archive, "pieces", piece->kind);
            rp_archive_require(archive,
                               kind && rp_puzzle_behaviours[kind->behaviour]->can_be_summoned);
            if (!kind || archive->failed) return;
            if (rp_archive_is_loading(archive)) rp_puzzle_add(puzzle, kind);
        }
        piece_context context = {puzzle, piece};
        rp_state_format format = {sizeof piece->state, archive_piece_state, &context};
        rp_archive_with_past(archive, &format, &piece->state, &piece->past, puzzle->round);
        rp_archive_require(archive, piece->placement || was_once_absent(piece));
    }
}

static void archive_world(rp_archive *archive, void *saved, const void *context)
{
    const rp_puzzle *puzzle = context;
    rp_puzzle_world *world = saved;
    rp_archive_int(archive, &world->moves, 0, puzzle->round * puzzle->match.seat_count);
    rp_archive_int(archive, &world->trail, 0, RP_PUZZLE_TRAILS - 1);
    rp_archive_int(archive, &world->moved, 0, rp_puzzle_all_seats(puzzle));
    rp_archive_count(archive, &world->drawn, RP_PUZZLE_COUNT_MAX);
    rp_archive_bool(archive, &world->is_solved);
    rp_archive_bool(archive, &world->has_fallen);
    for (int seat = 0; seat < puzzle->match.seat_count; seat++) {
        rp_puzzle_tally *tally = &world->tallies[seat];
        rp_archive_count(archive, &tally->kills, RP_PUZZLE_COUNT_MAX);
        rp_archive_count(archive, &tally->damage_dealt, RP_PUZZLE_COUNT_MAX);
        rp_archive_count(archive, &tally->damage_taken, RP_PUZZLE_COUNT_MAX);
    }
    /* A round can only begin where the one before it ended and play could go on. */
    rp_archive_require(archive, (world == &puzzle->world && puzzle->round > 0) ||
                                    !(world->moved || world->is_solved || world->has_fallen));
}

static void archive_letters(rp_archive *archive, rp_puzzle *puzzle)
{
    int32_t seats = puzzle->match.seat_count;
    RP_ARCHIVE_LENGTH(archive, &puzzle->letters, (RP_PUZZLE_ROUNDS_MAX + 1) * seats);
    RP_EACH (char, letter, &puzzle->letters) {
        int32_t move = archive->out ? (int32_t)rp_puzzle_move_of_letter(*letter) : 0;
        *letter = RP_PUZZLE_MOVE_LETTERS[rp_archive_choice(archive, move, RP_PUZZLE_MOVES + 1)];
    }
    int32_t redos = rp_puzzle_redos_left(puzzle);
    rp_archive_require(archive, (int32_t)puzzle->letters.count % seats == 0 && redos >= 0);
    rp_archive_require(archive, !puzzle->world.moved || redos == 0);
    rp_archive_require(archive, rp_past_depth(&puzzle->world_past, sizeof puzzle->world) ==
                                    (size_t)puzzle->round);
}

static void archive_players(rp_archive *archive, rp_puzzle *puzzle)
{
    bool is_waiting = puzzle->match.stage == RP_STAGE_WAITING;
    for (int seat = 0; seat < puzzle->match.seat_count; seat++) {
        rp_puzzle_player *player = &puzzle->players[seat];
        rp_archive_int64(archive, &player->account, INT64_MIN, INT64_MAX);
        player->presence = (rp_puzzle_presence)rp_archive_choice(archive, (int32_t)player->presence,
                                                                 RP_PUZZLE_PRESENCES);
        rp_archive_int(archive, &player->absences, 0, puzzle->rules->absences_max);
        rp_archive_require(archive, is_waiting ? player->presence <= RP_PUZZLE_PRESENT
                                               : player->presence != RP_PUZZLE_VACANT);
    }
}

static void archive_vote(rp_archive *archive, rp_puzzle *puzzle)
{
    rp_puzzle_vote *vote = &puzzle->vote;
    vote->proposal = (rp_puzzle_proposal)rp_archive_choice(archive, (int32_t)vote->proposal,
                                                           RP_PUZZLE_PROPOSALS);
    rp_archive_int(archive, &vote->proposer, 0, puzzle->match.seat_count - 1);
    rp_archive_int(archive, &vote->awaited, 0, rp_puzzle_all_seats(puzzle));
    rp_archive_int(archive, &vote->have_asked, 0, rp_puzzle_all_seats(puzzle));
    rp_archive_bool(archive, &vote->is_unanimous);
    rp_archive_bool(archive, &vote->needs_everyone);

    int32_t rounds =
        vote->proposal == RP_PUZZLE_PROPOSAL_REDO ? rp_puzzle_redos_left(puzzle) : puzzle->round;
    rp_archive_require(archive, vote->proposal ? vote->awaited && rounds > 0 : !vote->awaited);
    rp_archive_require(archive, (vote->awaited & ~rp_puzzle_seats_present(puzzle)) == 0);
}

static bool can_go_on(const rp_puzzle *puzzle)
{
    const rp_match *match = &puzzle->match;
    if (match->stage == RP_STAGE_OVER) return puzzle->ending != RP_PUZZLE_ENDING_STOPPED;
    if (puzzle->ending != RP_PUZZLE_ENDING_STOPPED || puzzle->world.is_solved ||
        puzzle->round > RP_PUZZLE_ROUNDS_MAX)
        return false;
    bool is_timed = match->stage == RP_STAGE_PLAYING && match->seat_count > 1;
    if (match->deadline.ticks != (is_timed ? puzzle->rules->turn_ticks : RP_NO_DEADLINE))
        return false;
    if (match->stage == RP_STAGE_WAITING) return puzzle->round == 0;
    return puzzle->world.has_fallen || rp_puzzle_seat_to_move(puzzle) != RP_NO_SEAT;
}

void rp_puzzle_archive(rp_match *match, rp_archive *archive)
{
    rp_puzzle *puzzle = (rp_puzzle *)match;
    /* The last round may be followed by one that only retires those who have departed. */
    rp_archive_int(archive, &puzzle->round, 0, RP_PUZZLE_ROUNDS_MAX + 1);
    puzzle->ending =
        (rp_puzzle_ending)rp_archive_choice(archive, (int32_t)puzzle->ending, RP_PUZZLE_ENDINGS);
    rp_state_format world_format = {sizeof puzzle->world, archive_world, puzzle};
    rp_archive_with_past(archive, &world_format, &puzzle->world, &puzzle->world_past,
                         puzzle->round);
    archive_pieces(archive, puzzle);
    if (!archive->with_history) return;

    archive_letters(archive, puzzle);
    rp_archive_count(archive, &puzzle->undos, RP_PUZZLE_COUNT_MAX);
    archive_players(archive, puzzle);
    archive_vote(archive, puzzle);
    if (rp_archive_is_loading(archive) && !archive->failed)
        rp_archive_require(archive, rp_puzzle_board_rebuild(puzzle) && can_go_on(puzzle));
}

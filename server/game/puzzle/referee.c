#include "server/game/puzzle/referee.h"

#include "server/game/common/purse.h"
#include "server/game/puzzle/votes.h"

static void end(rp_puzzle *puzzle, rp_puzzle_ending ending)
{
    puzzle->ending = ending;
    puzzle->match.stage = RP_STAGE_OVER;
    rp_match_wait(&puzzle->match, RP_NO_DEADLINE);
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_END, (int32_t)ending, puzzle->world.moves,
            puzzle->undos);
}

static void judge(rp_puzzle *puzzle)
{
    if (puzzle->match.stage != RP_STAGE_PLAYING) return;
    if (puzzle->world.is_solved)
        end(puzzle, RP_PUZZLE_ENDING_SOLVED);
    else if (puzzle->match.tick >= RP_PUZZLE_ACTIONS_MAX ||
             (puzzle->round >= RP_PUZZLE_ROUNDS_MAX && !puzzle->world.moved))
        end(puzzle, RP_PUZZLE_ENDING_LIMIT);
}

bool rp_puzzle_admits(const rp_match *match, int64_t account)
{
    return match->stage == RP_STAGE_WAITING && !rp_account_is_ai(account);
}

int64_t rp_puzzle_occupant(const rp_match *match, int seat)
{
    return ((const rp_puzzle *)match)->players[seat].account;
}

void rp_puzzle_seat(rp_match *match, int seat, int64_t account, const rp_picks *loadout)
{
    (void)loadout;
    rp_puzzle *puzzle = (rp_puzzle *)match;
    puzzle->players[seat] = (rp_puzzle_player){.account = account, .presence = RP_PUZZLE_PRESENT};
    if (rp_puzzle_seats_present(puzzle) != rp_puzzle_all_seats(puzzle)) return;
    match->stage = RP_STAGE_PLAYING;
    RP_EMIT(match, RP_PUZZLE_EVENT_START, match->seat_count);
    rp_script_note(match, RP_WHEN_START, RP_NOBODY, 0);
    if (match->script) rp_script_run(match->script);
    rp_puzzle_restart_clock(puzzle);
}

static void depart(rp_puzzle *puzzle, int seat, rp_puzzle_presence how)
{
    static const rp_puzzle_ending endings[RP_PUZZLE_PRESENCES] = {
        [RP_PUZZLE_GAVE_UP] = RP_PUZZLE_ENDING_GAVE_UP,
        [RP_PUZZLE_WALKED_OUT] = RP_PUZZLE_ENDING_EMPTY,
        [RP_PUZZLE_FORFEITED] = RP_PUZZLE_ENDING_FORFEIT,
    };
    bool was_to_move = rp_puzzle_seat_to_move(puzzle) == seat;
    rp_puzzle_vote_lapse(puzzle);
    puzzle->players[seat].presence = how;
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_DEPART, seat, (int32_t)how);
    if (!rp_puzzle_seats_present(puzzle)) {
        end(puzzle, endings[how]);
        return;
    }
    /* One who gives up or forfeits may stay to watch, but has no share in what follows. */
    rp_purse_leave(puzzle->match.script, seat);
    rp_puzzle_forget_redos(puzzle);
    rp_puzzle_pass_over_departed(puzzle);
    if (was_to_move) rp_puzzle_restart_clock(puzzle);
}

void rp_puzzle_leave(rp_match *match, int seat)
{
    rp_puzzle *puzzle = (rp_puzzle *)match;
    if (match->stage == RP_STAGE_WAITING)
        puzzle->players[seat] = (rp_puzzle_player){0};
    else if (match->stage == RP_STAGE_PLAYING && rp_puzzle_is_present(puzzle, seat))
        depart(puzzle, seat, RP_PUZZLE_WALKED_OUT);
    judge(puzzle);
}

static void play(rp_puzzle *puzzle, int seat, rp_puzzle_move move)
{
    rp_puzzle_vote_lapse(puzzle);
    rp_puzzle_play(puzzle, seat, move);
    if (!puzzle->world.moved) puzzle->vote.needs_everyone = false;
    rp_puzzle_restart_clock(puzzle);
}

/* Lighting needs no direction: it then takes the first that works. */
static const char *read_move(const rp_puzzle *puzzle, int seat, const rp_choice *choice,
                             rp_puzzle_move *move)
{
    const rp_puzzle_piece *hunter = puzzle->hunters[seat];
    int32_t direction = choice->picks.fields[0];
    bool is_step = choice->kind == RP_PUZZLE_CHOICE_MOVE;
    *move = RP_PUZZLE_MOVE_WAIT;
    if (choice->kind == RP_PUZZLE_CHOICE_WAIT) return NULL;
    if (direction != RP_UNPICKED) {
        *move = (rp_puzzle_move)(direction + (is_step ? 0 : RP_PUZZLE_MOVE_LIGHT));
        return rp_puzzle_move_objection(puzzle, hunter, *move);
    }
    if (is_step) return "a move needs a direction";
    for (*move = RP_PUZZLE_MOVE_LIGHT; *move < RP_PUZZLE_MOVE_WAIT; ++*move)
        if (!rp_puzzle_move_objection(puzzle, hunter, *move)) return NULL;
    return "there is no unlit dynamite beside you";
}

static rp_verdict choose_move(rp_puzzle *puzzle, int seat, const rp_choice *choice)
{
    if (puzzle->world.has_fallen)
        return RP_OBJECTION(RP_ILLEGAL_CHOICE,
                            "a hunter is dead, or the level is lost; undo, restart or give up");
    if (rp_puzzle_seat_to_move(puzzle) != seat)
        return RP_OBJECTION(RP_OUT_OF_TURN, "it is another hunter's turn");
    rp_puzzle_move move;
    const char *objection = read_move(puzzle, seat, choice, &move);
    if (objection) return RP_OBJECTION(RP_ILLEGAL_CHOICE, objection);
    puzzle->players[seat].absences = 0;
    play(puzzle, seat, move);
    return RP_ACCEPTED;
}

static rp_verdict dispatch(rp_puzzle *puzzle, int seat, const rp_choice *choice)
{
    switch ((rp_puzzle_choice_kind)choice->kind) {
    case RP_PUZZLE_CHOICE_MOVE:
    case RP_PUZZLE_CHOICE_WAIT:
    case RP_PUZZLE_CHOICE_LIGHT: return choose_move(puzzle, seat, choice);
    case RP_PUZZLE_CHOICE_UNDO: return rp_puzzle_propose(puzzle, seat, RP_PUZZLE_PROPOSAL_UNDO);
    case RP_PUZZLE_CHOICE_REDO: return rp_puzzle_propose(puzzle, seat, RP_PUZZLE_PROPOSAL_REDO);
    case RP_PUZZLE_CHOICE_RESTART:
        return rp_puzzle_propose(puzzle, seat, RP_PUZZLE_PROPOSAL_RESTART);
    case RP_PUZZLE_CHOICE_CONSENT: return rp_puzzle_consent(puzzle, seat);
    case RP_PUZZLE_CHOICE_REFUSE: return rp_puzzle_refuse(puzzle, seat);
    case RP_PUZZLE_CHOICE_GIVE_UP: break;
    }
    depart(puzzle, seat, RP_PUZZLE_GAVE_UP);
    return RP_ACCEPTED;
}

rp_verdict rp_puzzle_choose(rp_match *match, int seat, const rp_choice *choice)
{
    rp_puzzle *puzzle = (rp_puzzle *)match;
    if (!rp_puzzle_is_present(puzzle, seat))
        return RP_OBJECTION(RP_OUT_OF_TURN, "you have given up or forfeited this match");
    rp_verdict verdict = dispatch(puzzle, seat, choice);
    if (!verdict.objection) judge(puzzle);
    return verdict;
}

void rp_puzzle_time_out(rp_match *match)
{
    rp_puzzle *puzzle = (rp_puzzle *)match;
    if (match->stage != RP_STAGE_PLAYING || match->deadline.ticks == RP_NO_DEADLINE) return;
    int seat = rp_puzzle_seat_to_move(puzzle);
    RP_EMIT(match, RP_PUZZLE_EVENT_TIMEOUT, seat);
    if (seat == RP_NO_SEAT)
        rp_puzzle_impose_undo(puzzle);
    else if (++puzzle->players[seat].absences >= puzzle->rules->absences_max)
        depart(puzzle, seat, RP_PUZZLE_FORFEITED);
    else
        play(puzzle, seat, RP_PUZZLE_MOVE_WAIT);
    judge(puzzle);
}

static rp_outcome outcome_of(const rp_puzzle *puzzle, int seat)
{
    if (!rp_puzzle_is_present(puzzle, seat)) return RP_OUTCOME_LOSS;
    if (puzzle->ending == RP_PUZZLE_ENDING_SOLVED) return RP_OUTCOME_WIN;
    return puzzle->ending == RP_PUZZLE_ENDING_LIMIT ? RP_OUTCOME_DRAW : RP_OUTCOME_NONE;
}

static rp_standing standing_of(const rp_puzzle *puzzle, int seat)
{
    const rp_puzzle_player *player = &puzzle->players[seat];
    const rp_puzzle_tally *tally = &puzzle->world.tallies[seat];
    rp_outcome outcome = outcome_of(puzzle, seat);
    return (rp_standing){
        .account = player->account,
        .side = 1,
        .outcome = outcome,
        .left_early =
            player->presence == RP_PUZZLE_WALKED_OUT || player->presence == RP_PUZZLE_FORFEITED,
        .tally = {.score = outcome == RP_OUTCOME_WIN,
                  .kills = tally->kills,
                  .deaths = puzzle->hunters[seat]->state.is_flat,
                  .damage_dealt = tally->damage_dealt,
                  .damage_taken = tally->damage_taken},
    };
}

void rp_puzzle_result(const rp_match *match, rp_result *result)
{
    const rp_puzzle *puzzle = (const rp_puzzle *)match;
    *result = (rp_result){
        .ending = rp_puzzle_ending_names[puzzle->ending],
        .map = puzzle->level->entry.id,
        .ticks = puzzle->round,
    };
    if (match->stage == RP_STAGE_WAITING) return;
    for (int seat = 0; seat < match->seat_count; seat++)
        *RP_LIST_ADD(&result->standings) = standing_of(puzzle, seat);

    /* Without one of its hunters it was a different puzzle. */
    if (puzzle->ending == RP_PUZZLE_ENDING_SOLVED &&
        rp_puzzle_seats_present(puzzle) == rp_puzzle_all_seats(puzzle))
        result->feat = (rp_feat){
            .version = puzzle->level->version,
            .difficulty = rp_puzzle_difficulty_names[puzzle->difficulty],
            .moves = puzzle->world.moves,
            .undos = puzzle->undos,
            .solution = rp_puzzle_moves_played(puzzle),
        };
}

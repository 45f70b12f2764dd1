#include "server/game/puzzle/referee.h"
#include "server/game/puzzle/save.h"
#include "server/game/puzzle/setup.h"
#include "server/game/puzzle/solver.h"
#include "server/game/puzzle/triggers.h"
#include "server/game/puzzle/view.h"

static rp_match *create(const rp_match *base, const rp_seed *seed)
{
    rp_puzzle *puzzle = rp_alloc(sizeof *puzzle);
    puzzle->match = *base;
    puzzle->rules = (const rp_puzzle_rules *)base->rules;
    rp_puzzle_settle_setup(puzzle->rules, seed, &puzzle->match.setup);

    const int32_t *setup = puzzle->match.setup.fields;
    puzzle->level = rp_catalog_at(base->rules->catalog, "levels", setup[RP_PUZZLE_SETUP_LEVEL]);
    puzzle->difficulty = (rp_puzzle_difficulty)setup[RP_PUZZLE_SETUP_DIFFICULTY];
    puzzle->match.seat_count = setup[RP_PUZZLE_SETUP_HUNTERS];
    rp_script_open(&puzzle->match, seed, &puzzle->level->triggers, &puzzle->round);
    rp_puzzle_turns_init(puzzle);
    return &puzzle->match;
}

static void destroy(rp_match *match)
{
    rp_puzzle_turns_free((rp_puzzle *)match);
    free(match);
}

const rp_mode rp_puzzle_mode = {
    .name = "puzzle",
    .version = 1,
    .schema = &rp_puzzle_schema,
    .check_setup = rp_puzzle_check_setup,
    .create = create,
    .destroy = destroy,
    .admits = rp_puzzle_admits,
    .occupant = rp_puzzle_occupant,
    .seat = rp_puzzle_seat,
    .leave = rp_puzzle_leave,
    .choose = rp_puzzle_choose,
    .step = rp_puzzle_time_out,
    .view = rp_puzzle_view,
    .own = rp_puzzle_own,
    .archive = rp_puzzle_archive,
    .result = rp_puzzle_result,
    .enact = rp_puzzle_enact,
    .react = rp_puzzle_react,
    .next_setup = rp_puzzle_next_setup,
    .list_setups = rp_puzzle_list_setups,
    .solve = rp_puzzle_solve,
};

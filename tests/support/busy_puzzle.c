#include "tests/support/busy_puzzle.h"

#include "server/game/puzzle/content.h"
#include "server/game/puzzle/schema.h"

enum { FIRST_GIVES_UP_AT = 1200, NEXT_GIVES_UP_AFTER = 150, TIMEOUT_PERCENT = 1 };

static const int32_t weights[] = {
    [RP_PUZZLE_CHOICE_MOVE] = 280,   [RP_PUZZLE_CHOICE_WAIT] = 8,   [RP_PUZZLE_CHOICE_LIGHT] = 30,
    [RP_PUZZLE_CHOICE_UNDO] = 24,    [RP_PUZZLE_CHOICE_REDO] = 12,  [RP_PUZZLE_CHOICE_RESTART] = 1,
    [RP_PUZZLE_CHOICE_CONSENT] = 40, [RP_PUZZLE_CHOICE_REFUSE] = 5,
};

static int32_t draw_kind(rp_random *whims)
{
    int32_t total = 0;
    for (size_t kind = 0; kind < RP_COUNT(weights); kind++) total += weights[kind];
    int32_t kind = 0;
    for (int32_t left = rp_random_between(whims, 0, total - 1); left >= weights[kind]; kind++)
        left -= weights[kind];
    return kind;
}

static bool must_vote(const rp_match *match, int seat)
{
    rp_own own = {0};
    match->rules->mode->own(match, seat, &own);
    return own.fields[RP_PUZZLE_OWN_MUST_VOTE];
}

void play_puzzle(rp_match *match, int seat, rp_random *whims)
{
    if (match->deadline.ticks != RP_NO_DEADLINE && rp_random_chance(whims, TIMEOUT_PERCENT)) {
        rp_match_step(match);
        return;
    }
    rp_choice choice = {draw_kind(whims), rp_no_picks};
    choice.picks.fields[0] = rp_random_between(whims, 0, RP_PUZZLE_DIRECTIONS - 1);
    if (must_vote(match, seat) && rp_random_chance(whims, 80))
        choice.kind = RP_PUZZLE_CHOICE_CONSENT;
    if (match->tick >= FIRST_GIVES_UP_AT + seat * NEXT_GIVES_UP_AFTER)
        choice.kind = RP_PUZZLE_CHOICE_GIVE_UP;
    rp_match_choose(match, seat, match->tick, &choice);
}

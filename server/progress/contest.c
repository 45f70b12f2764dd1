#include "server/progress/contest.h"

typedef struct {
    int32_t number;
    int members;
    double rating_sum, variance_sum;
    int merit;    /* its best member's */
    double score; /* its members' together */
} side;

typedef RP_LIST(side) side_list;

enum { MERIT_LEFT, MERIT_LOST, MERIT_DREW, MERIT_WON };

static int merit_of(const rp_standing *standing)
{
    if (standing->left_early) return MERIT_LEFT;
    if (standing->outcome == RP_OUTCOME_WIN) return MERIT_WON;
    return standing->outcome == RP_OUTCOME_DRAW ? MERIT_DREW : MERIT_LOST;
}

static side *side_of(side_list *sides, const rp_contestant *contestant)
{
    RP_EACH (side, known, sides)
        if (known->number == contestant->standing->side) return known;
    side *added = RP_LIST_ADD(sides);
    *added = (side){.number = contestant->standing->side};
    return added;
}

static void enlist(side *team, const rp_contestant *contestant)
{
    team->members++;
    team->rating_sum += contestant->before.rating;
    team->variance_sum += contestant->before.deviation * contestant->before.deviation;
    team->merit = RP_MAX(team->merit, merit_of(contestant->standing));
    team->score += (double)contestant->standing->tally.score;
}

static double mean_rating(const side *team)
{
    return team->rating_sum / team->members;
}

/* Points decide only among the losers: a draw by a turn limit is a draw whatever they are. */
static double score_against(const side *own, const side *other)
{
    int order = RP_COMPARE(own->merit, other->merit);
    if (order == 0 && own->merit == MERIT_LOST) order = RP_COMPARE(own->score, other->score);
    return (1 + order) / 2.0;
}

/* The opponent stands as far from the player as the two sides do from each other, so that playing
 * beside a weaker or a stronger friend neither costs nor pays. */
static rp_glicko_game game_against(const rp_contestant *player, const side *own, const side *other,
                                   size_t opposing_sides)
{
    return (rp_glicko_game){
        .rating = player->before.rating + mean_rating(other) - mean_rating(own),
        .deviation = sqrt(other->variance_sum / other->members),
        .score = player->standing->left_early ? 0 : score_against(own, other),
        .weight = 1 / (double)opposing_sides,
    };
}

static void rate(rp_contestant *player, side_list *sides, rp_glicko_game *games)
{
    const side *own = side_of(sides, player);
    size_t count = 0;
    RP_EACH (const side, other, sides)
        if (other != own) games[count++] = game_against(player, own, other, sides->count - 1);
    player->after = rp_glicko_play(player->before, games, count);
}

bool rp_contest_rate(rp_contestants *contestants)
{
    side_list sides = {0};
    bool is_decided = true;
    RP_EACH (const rp_contestant, contestant, contestants) {
        enlist(side_of(&sides, contestant), contestant);
        is_decided &= contestant->standing->outcome != RP_OUTCOME_NONE;
    }
    bool is_rated = is_decided && sides.count > 1;
    if (is_rated) {
        rp_glicko_game *games = rp_alloc(sides.count * sizeof *games);
        RP_EACH (rp_contestant, player, contestants) rate(player, &sides, games);
        free(games);
    }
    free(sides.items);
    return is_rated;
}

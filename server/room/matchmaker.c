#include "server/room/matchmaker.h"

#include "server/game/common/mode.h"

#include <math.h>

/* Keeps a round linear in the length of the queue, whatever is in it. */
enum { NEIGHBOURS_PER_PLAYER = 16 };

typedef struct {
    rp_match_shape shape;
    rp_entrant *members[RP_SEATS_MAX];
    size_t count;
    int32_t sizes[RP_SEATS_MAX], players;
} lineup;

static double window_of(const rp_entrant *entrant)
{
    return RP_WINDOW_AT_FIRST + RP_WINDOW_PER_SECOND * (double)entrant->waited_ms / 1000;
}

static bool accept_each_other(const rp_entrant *a, const rp_entrant *b)
{
    return fabs(a->rating - b->rating) <= RP_MIN(window_of(a), window_of(b));
}

static bool is_full(const lineup *match)
{
    return match->players == match->shape.teams * match->shape.team_size;
}

static void add_if_it_fits(lineup *match, rp_entrant *entrant)
{
    for (size_t i = 0; i < match->count; i++)
        if (!accept_each_other(match->members[i], entrant)) return;
    for (int32_t team = 0; team < match->shape.teams; team++) {
        if (match->sizes[team] + entrant->size > match->shape.team_size) continue;
        entrant->team = team;
        match->sizes[team] += entrant->size;
        match->players += entrant->size;
        match->members[match->count++] = entrant;
        return;
    }
}

/* `entrants` are in order of rating. Works outwards from the anchor, nearest first. */
static void gather_around(lineup *match, rp_entrant *entrants, size_t count, rp_entrant *anchor)
{
    add_if_it_fits(match, anchor);
    rp_entrant *below = anchor;
    rp_entrant *above = anchor + 1;
    int32_t looks = NEIGHBOURS_PER_PLAYER * match->shape.teams * match->shape.team_size;
    for (; looks > 0 && !is_full(match) && (below > entrants || above < entrants + count);
         looks--) {
        bool goes_down = above == entrants + count ||
                         (below > entrants &&
                          anchor->rating - below[-1].rating < above->rating - anchor->rating);
        rp_entrant *next = goes_down ? --below : above++;
        if (!next->is_taken) add_if_it_fits(match, next);
    }
}

static int compare_largest_then_strongest(const void *a, const void *b)
{
    const rp_entrant *first = *(rp_entrant *const *)a;
    const rp_entrant *second = *(rp_entrant *const *)b;
    return first->size != second->size ? RP_COMPARE(second->size, first->size)
                                       : RP_COMPARE(second->rating, first->rating);
}

/* Each in turn joins the weakest team that has room. If the parties then do not fit, the teams
 * stay as they were found. */
static void balance(lineup *match)
{
    int32_t sizes[RP_SEATS_MAX] = {0};
    double strengths[RP_SEATS_MAX] = {0};
    int32_t teams[RP_SEATS_MAX];
    rp_sort(match->members, match->count, sizeof(void *), compare_largest_then_strongest);
    for (size_t i = 0; i < match->count; i++) {
        const rp_entrant *entrant = match->members[i];
        int32_t weakest = -1;
        for (int32_t team = 0; team < match->shape.teams; team++)
            if (sizes[team] + entrant->size <= match->shape.team_size &&
                (weakest < 0 || strengths[team] < strengths[weakest]))
                weakest = team;
        if (weakest < 0) return;
        teams[i] = weakest;
        sizes[weakest] += entrant->size;
        strengths[weakest] += entrant->rating * entrant->size;
    }
    for (size_t i = 0; i < match->count; i++) match->members[i]->team = teams[i];
}

static int compare_ratings(const void *a, const void *b)
{
    return RP_COMPARE(((const rp_entrant *)a)->rating, ((const rp_entrant *)b)->rating);
}

static int compare_longest_wait(const void *a, const void *b)
{
    return RP_COMPARE((*(rp_entrant *const *)b)->waited_ms, (*(rp_entrant *const *)a)->waited_ms);
}

void rp_matchmake(rp_entrant *entrants, size_t count, rp_match_shape shape, rp_match_found *found,
                  void *context)
{
    rp_sort(entrants, count, sizeof *entrants, compare_ratings);
    RP_LIST(rp_entrant *) by_wait = {0};
    for (size_t i = 0; i < count; i++) *RP_LIST_ADD(&by_wait) = &entrants[i];
    rp_sort(by_wait.items, by_wait.count, sizeof(void *), compare_longest_wait);

    RP_EACH (rp_entrant *, anchor, &by_wait) {
        if ((*anchor)->is_taken || (*anchor)->size > shape.team_size) continue;
        lineup match = {shape};
        gather_around(&match, entrants, count, *anchor);
        if (!is_full(&match)) continue;
        balance(&match);
        for (size_t i = 0; i < match.count; i++) match.members[i]->is_taken = true;
        found(context, match.members, match.count);
    }
    free(by_wait.items);
}

#include "tests/support/duel.h"

#include "proto/motion/angle.h"
#include "proto/motion/life.h"
#include "server/game/arena/schema.h"

enum { EAST = 0, SOUTH = RP_QUARTER_TURN, NORTH = 3 * RP_QUARTER_TURN };
enum { ATTACK_TICKS = 30, TICKS_BETWEEN_SWINGS = 45 };

/* In metres. */
static const double RADIUS = 0.5, REACH = 1.5;
static const double STRAFER_X_MIN = 1.65, STRAFER_Z_MAX = 2;

void duel_strafe(duel *fight, const rp_scene *scene, int32_t *intent)
{
    intent[RP_IN_PACE] = RP_FULL_PACE;
    if (scene->self->x < STRAFER_X_MIN) {
        intent[RP_IN_HEADING] = EAST;
    } else if (fabs(scene->self->z) > STRAFER_Z_MAX) {
        intent[RP_IN_HEADING] = scene->self->z > 0 ? NORTH : SOUTH;
    } else if (scene->own_tick >= fight->next_turn_at || intent[RP_IN_HEADING] == EAST) {
        intent[RP_IN_HEADING] = intent[RP_IN_HEADING] == NORTH ? SOUTH : NORTH;
        fight->next_turn_at = scene->own_tick + rp_random_between(&fight->whims, 15, 60);
    }
}

/* It aims with no lead, so that many of its swings only graze or just miss. */
void duel_hunt(duel *fight, const rp_scene *scene, int32_t *intent)
{
    const rp_figure *me = scene->self;
    const rp_figure *prey = rp_scene_find(scene, fight->target);
    intent[RP_IN_FACING] = rp_angle_of((rp_vec){prey->x - me->x, 0, prey->z - me->z});
    intent[RP_IN_HEADING] = prey->z > me->z ? SOUTH : NORTH;
    intent[RP_IN_PACE] = RP_FULL_PACE / 2;
    if (scene->own_tick < fight->next_swing_at) return;
    intent[RP_IN_PRESSED] = RP_BUTTON_ATTACK;
    fight->next_swing_at =
        scene->own_tick + TICKS_BETWEEN_SWINGS + rp_random_between(&fight->whims, 0, 10);
}

/* Seen from above, the sweep covers all within a radius of the line from the attacker to its
 * reach. */
static bool looks_like_a_hit(const rp_figure *me, const rp_figure *prey)
{
    double ahead = (prey->x - me->x) * cos(me->facing) + (prey->z - me->z) * sin(me->facing);
    double aside = (prey->z - me->z) * cos(me->facing) - (prey->x - me->x) * sin(me->facing);
    return ahead >= 0 && hypot(RP_MAX(ahead - REACH, 0), aside) <= 2 * RADIUS;
}

void duel_watch(duel *fight, const rp_scene *scene, int frames_per_second)
{
    int32_t peak_at = scene->own[RP_OWN_ATTACK_PEAK_AT];
    double half_frame = 0.5 * RP_TICK_HZ / frames_per_second;
    size_t count = fight->swings.count;
    bool is_judged = count > 0 && peak_at - fight->swings.items[count - 1].peak_at < ATTACK_TICKS;
    if (peak_at && !is_judged && scene->own_tick + half_frame >= peak_at)
        *RP_LIST_ADD(&fight->swings) = (duel_swing){
            peak_at, looks_like_a_hit(scene->self, rp_scene_find(scene, fight->target))};
}

void duel_note_hit(duel *fight, int32_t tick)
{
    RP_EACH (duel_swing, swing, &fight->swings)
        swing->has_landed |= abs(tick - swing->peak_at) < ATTACK_TICKS / 2;
}

void duel_end(duel *fight, duel_score *score)
{
    RP_EACH (const duel_swing, swing, &fight->swings) {
        ++*(swing->connects ? &score->seen_to_connect : &score->seen_to_miss);
        *(swing->connects ? &score->landed : &score->landed_unseen) += swing->has_landed;
    }
    RP_LIST_FREE(&fight->swings);
}

double duel_percent_landed(const duel_score *score)
{
    return 100.0 * score->landed / RP_MAX(score->seen_to_connect, 1);
}

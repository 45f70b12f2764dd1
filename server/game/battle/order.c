#include "server/game/battle/order.h"

#include "server/game/battle/statuses.h"

#include <assert.h>

enum { LOT_BITS = 4, SPEED_BITS = 17, TIE_BITS = SPEED_BITS + LOT_BITS };
static_assert(RP_FIGHTERS_MAX <= 1 << LOT_BITS && RP_ATTRIBUTE_MAX < 1 << SPEED_BITS,
              "a place in the queue is one integer");

rp_status_set rp_order_pace_statuses(const rp_battle *battle)
{
    rp_status_set found = 0;
    for (size_t i = 0; i < battle->statuses->entries.count; i++) {
        const rp_status *status = rp_status_at(battle, i);
        if (status->effect == RP_STATUS_HASTE || status->effect == RP_STATUS_SLOW ||
            status->changes.speed != 0)
            found |= rp_status_bit(status);
    }
    return found;
}

static int64_t first_wait(const rp_battle *battle, const rp_fighter *fighter)
{
    return (int64_t)fighter->now.traits.delay * battle->rules->normal_rank;
}

void rp_order_begin(rp_battle *battle)
{
    for (int32_t i = 0; i < battle->fighter_count; i++) {
        rp_fighter *fighter = &battle->fighters[i];
        rp_fighter *other = &battle->fighters[rp_random_between(&battle->world.random, 0, i)];
        fighter->lot = other->lot;
        other->lot = i;
        rp_fighter_change(battle, fighter)->counter = first_wait(battle, fighter);
    }
}

static int64_t wait_after(const rp_traits *traits, int32_t rank)
{
    int64_t wait = (int64_t)traits->delay * rank;
    if (traits->effects >> RP_STATUS_HASTE & 1) return (wait + 1) / 2;
    return traits->effects >> RP_STATUS_SLOW & 1 ? wait * 2 : wait;
}

void rp_order_advance(rp_battle *battle, rp_fighter *actor, int32_t rank)
{
    rp_fighter_change(battle, actor)->counter += wait_after(&actor->now.traits, rank);
}

void rp_order_rejoin(rp_battle *battle, rp_fighter *fighter)
{
    rp_fighter_change(battle, fighter)->counter =
        battle->fighters[battle->world.actor].now.counter + first_wait(battle, fighter);
}

void rp_order_admit(rp_battle *battle, rp_fighter *fighter)
{
    int64_t soonest = INT64_MAX;
    for (int32_t i = 0; i < battle->fighter_count; i++)
        if (battle->fighters[i].now.hp > 0)
            soonest = RP_MIN(soonest, battle->fighters[i].now.counter);
    rp_fighter_change(battle, fighter)->counter =
        (soonest < INT64_MAX ? soonest : 0) + first_wait(battle, fighter);
}

/* A fighter as the forecast has it so far. */
typedef struct {
    const rp_fighter *fighter;
    int64_t stride;         /* what a turn adds to its place */
    rp_status_set statuses; /* only those that change its pace */
    int32_t turns;
} runner;

/* Returns its place in the queue. The lowest is first: by counter, then the faster, then by lot. */
static int64_t set_pace(const rp_battle *battle, runner *r, int64_t counter,
                        const rp_traits *traits)
{
    int64_t slowness = RP_ATTRIBUTE_MAX - traits->attributes.speed;
    r->stride = wait_after(traits, battle->rules->normal_rank) << TIE_BITS;
    return counter << TIE_BITS | slowness << LOT_BITS | r->fighter->lot;
}

/* Returns its place after one more turn. Statuses run out along the way, as they will in play. */
static int64_t run(const rp_battle *battle, runner *r, int64_t place)
{
    place += r->stride;
    if (!r->statuses) return place;
    rp_status_set lasting = r->statuses & rp_statuses_after(r->fighter, ++r->turns);
    if (lasting == r->statuses) return place;
    r->statuses = lasting;
    rp_traits traits = rp_traits_of(battle, r->fighter->type, lasting);
    return set_pace(battle, r, place >> TIE_BITS, &traits);
}

void rp_order_forecast(rp_battle *battle)
{
    runner by_lot[RP_FIGHTERS_MAX];
    int64_t places[RP_FIGHTERS_MAX];
    for (int32_t i = 0; i < battle->fighter_count; i++) {
        const rp_fighter *fighter = &battle->fighters[i];
        const rp_condition *now = &fighter->now;
        runner *r = &by_lot[fighter->lot];
        *r = (runner){fighter, .statuses = now->statuses & battle->pace_statuses};
        places[i] = now->hp > 0 ? set_pace(battle, r, now->counter, &now->traits) : INT64_MAX;
    }
    for (int32_t turn = 0; turn < battle->rules->forecast_length; turn++) {
        int64_t first = INT64_MAX;
        for (int32_t i = 0; i < battle->fighter_count; i++) first = RP_MIN(first, places[i]);
        assert(first < INT64_MAX);
        runner *next = &by_lot[first % (1 << LOT_BITS)];
        battle->order[turn] = (uint8_t)next->fighter->index;
        places[next->fighter->index] = run(battle, next, first);
    }
}

#include "server/game/battle/order.h"

#include "server/game/battle/statuses.h"

#include <assert.h>

enum { LOT_BITS = 4, SPEED_BITS = 17 };
static_assert(RP_FIGHTERS_MAX <= 1 << LOT_BITS && RP_ATTRIBUTE_MAX < 1 << SPEED_BITS,
              "a place in the queue is one integer");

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

/* A fighter as the forecast has it so far. */
typedef struct {
    const rp_fighter *fighter;
    int64_t counter;
    int32_t turns;
    rp_status_set statuses;
    rp_traits traits;
} runner;

/* Lowest first: by counter, then the faster, then by lot. */
static int64_t place_of(const runner *r)
{
    int64_t slowness = RP_ATTRIBUTE_MAX - r->traits.attributes.speed;
    return (r->counter << SPEED_BITS | slowness) << LOT_BITS | r->fighter->lot;
}

/* Statuses run out along the way, as they will in play. */
static void run(const rp_battle *battle, runner *r)
{
    r->counter += wait_after(&r->traits, battle->rules->normal_rank);
    rp_status_set lasting = rp_statuses_after(r->fighter, ++r->turns);
    if (lasting == r->statuses) return;
    r->statuses = lasting;
    r->traits = rp_traits_of(battle, r->fighter->type, lasting);
}

void rp_order_forecast(rp_battle *battle)
{
    runner by_lot[RP_FIGHTERS_MAX];
    int64_t places[RP_FIGHTERS_MAX];
    for (int32_t i = 0; i < battle->fighter_count; i++) {
        const rp_fighter *fighter = &battle->fighters[i];
        const rp_condition *now = &fighter->now;
        by_lot[fighter->lot] = (runner){fighter, now->counter, 0, now->statuses, now->traits};
        places[i] = now->hp > 0 ? place_of(&by_lot[fighter->lot]) : INT64_MAX;
    }
    for (int32_t turn = 0; turn < battle->rules->forecast_length; turn++) {
        int64_t first = INT64_MAX;
        for (int32_t i = 0; i < battle->fighter_count; i++) first = RP_MIN(first, places[i]);
        runner *next = &by_lot[first % (1 << LOT_BITS)];
        battle->order[turn] = (uint8_t)next->fighter->index;
        run(battle, next);
        places[next->fighter->index] = place_of(next);
    }
}

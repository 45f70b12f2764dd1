/* Times the arena's step alone, with ever more bodies fighting at one density. */
#include "base/clock.h"
#include "proto/motion/angle.h"
#include "server/content/pack.h"
#include "server/game/arena/content.h"
#include "server/game/arena/schema.h"
#include "server/game/common/random.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>

enum {
    SQUARE_METRES_PER_BODY = 10,
    WARM_UP_TICKS = 120,
    TIMED_TICKS = 300,
    TICKS_PER_DECISION = 30,
    ATTACKING_PERCENT = 50,
};

typedef struct {
    double step_us, hits_per_body_second;
} measurement;

static rp_pack *make_pack(int bodies)
{
    double width = sqrt(bodies * SQUARE_METRES_PER_BODY);
    rp_buffer yaml = {0};
    rp_buffer_printf(
        &yaml,
        "pack: {format: 1, id: crowd}\n"
        "damage_types: {slash: {}}\n"
        "weapons:\n"
        "  blade: {attack_time: 0.5, damage: 25, damage_type: slash, reach: 1.5, knockback: 1,\n"
        "          projectile: {damage: 25, speed: 20, radius: 0.1, lifetime: 0.5, chance: 25}}\n"
        "bodies: {fighter: {health: 100, speed: 4, weapons: [blade]}}\n"
        "maps: {field: {width: %.2f, spawns: [{at: [0, 0, 0], spread: %.2f}]}}\n"
        "rules:\n"
        "  crowd: {mode: arena, sides: free_for_all, map: field, body: fighter, max_players: 1,\n"
        "          safe_spawns: false, respawn: 0}\n",
        width, width / 2 - 0.5);

    rp_faults faults = {0};
    const rp_file file = {"crowd.yaml", rp_buffer_bytes(&yaml)};
    rp_pack *pack = rp_pack_compile(&(rp_files){&file, 1}, &faults);
    if (!pack) {
        yaml.size = 0;
        rp_faults_format(&faults, &yaml);
        fwrite(yaml.data, 1, yaml.size, stderr);
        exit(EXIT_FAILURE);
    }
    rp_faults_free(&faults);
    rp_buffer_free(&yaml);
    return pack;
}

static void give_inputs(rp_match *match, rp_random *dice)
{
    for (int seat = match->tick % TICKS_PER_DECISION; seat < match->rules->players_max;
         seat += TICKS_PER_DECISION) {
        rp_input input = {.fields[RP_IN_PACE] = RP_FULL_PACE};
        input.fields[RP_IN_HEADING] = rp_random_between(dice, 0, RP_TURN - 1);
        input.fields[RP_IN_FACING] = input.fields[RP_IN_HEADING];
        if (rp_random_chance(dice, ATTACKING_PERCENT)) input.fields[RP_IN_HELD] = RP_BUTTON_ATTACK;
        match->rules->mode->input(match, seat, &input);
    }
}

/* Processor time, so that other work on the machine counts for less. */
static int64_t busy_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * RP_NS_PER_S + now.tv_nsec;
}

static measurement measure(int bodies)
{
    rp_pack *pack = make_pack(bodies);
    /* More seats than a room may have: NPCs would gather round the players, and spoil the density.
     */
    rp_arena_rules rules = *(const rp_arena_rules *)rp_pack_rules(pack, rp_bytes_of_text("crowd"));
    rules.base.players_max = bodies;
    rp_seed seed = rp_seed_from_number(1);
    rp_random dice = {.seed = rp_seed_from_number(2)};
    rp_events events = {0};
    rp_match *match = rp_match_new(&rules.base, NULL, &seed, &events);
    for (int seat = 0; seat < bodies; seat++) rp_match_seat(match, seat, seat + 1, NULL);

    int64_t spent_ns = 0;
    int64_t hits = 0;
    while (match->tick < WARM_UP_TICKS + TIMED_TICKS) {
        give_inputs(match, &dice);
        events.count = 0;
        int64_t began_ns = busy_ns();
        rp_match_step(match);
        if (match->tick <= WARM_UP_TICKS) continue;
        spent_ns += busy_ns() - began_ns;
        RP_EACH (const rp_event, event, &events) hits += event->kind == RP_EVENT_HIT;
    }
    rp_match_free(match);
    free(events.items);
    rp_pack_release(pack);
    return (measurement){(double)spent_ns / TIMED_TICKS / 1000,
                         (double)hits * RP_TICK_HZ / TIMED_TICKS / bodies};
}

int main(void)
{
    static const int crowds[] = {200, 2000, 20000};
    if (sodium_init() < 0) return EXIT_FAILURE;
    printf("  %6s  %10s  %11s  %13s  %5s\n", "bodies", "step (us)", "a body (ns)", "hits/body/s",
           "ratio");
    double previous_us = 0;
    for (size_t i = 0; i < RP_COUNT(crowds); i++) {
        measurement found = measure(crowds[i]);
        printf("  %6d  %10.1f  %11.0f  %13.2f", crowds[i], found.step_us,
               found.step_us * 1000 / crowds[i], found.hits_per_body_second);
        if (i > 0) printf("  %5.1f", found.step_us / previous_us);
        putchar('\n');
        previous_us = found.step_us;
    }
    puts("  A ratio of 10 is linear growth; 100 would be quadratic.");
    return EXIT_SUCCESS;
}

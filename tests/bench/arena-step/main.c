/* Times the arena's step alone, with ever more bodies at one density. Every player is lagging, so
 * each of their sweeps is rewound. */
#include "proto/motion/angle.h"
#include "server/content/pack.h"
#include "server/game/arena/content.h"
#include "server/game/arena/schema.h"
#include "tests/bench/busy_clock.h"

#include <sodium.h>
#include <stdio.h>

enum {
    WARM_UP_TICKS = 300,
    TIMED_TICKS = 600,
    TICKS_PER_DECISION = 30,
    ATTACKING_PERCENT = 50,
    REWIND_TICKS_MIN = 6,
    REWIND_TICKS_MAX = 21,
};

typedef struct {
    int players, npcs, boxes;
    double square_metres;
} workload;

typedef struct {
    double mean_us, p99_us, hits_per_body_second;
} measurement;

/* Of 1 to 4 m a side, anywhere but on the middle, where a body must fit. */
static void write_boxes(rp_buffer *yaml, int count, int width)
{
    rp_random dice = {.seed = rp_seed_from_number(3)};
    while (count > 0) {
        int x = rp_random_between(&dice, -width / 2, width / 2 - 4);
        int z = rp_random_between(&dice, -width / 2, width / 2 - 4);
        int far_x = x + rp_random_between(&dice, 1, 4);
        int far_z = z + rp_random_between(&dice, 1, 4);
        if (x < 1 && far_x > -1 && z < 1 && far_z > -1) continue;
        rp_buffer_printf(yaml, "{min: [%d, 0, %d], max: [%d, 3, %d]}, ", x, z, far_x, far_z);
        count--;
    }
}

static rp_pack *make_pack(const workload *load)
{
    double width = sqrt(load->square_metres);
    rp_buffer yaml = {0};
    rp_buffer_printf(
        &yaml,
        "pack: {format: 1, id: crowd}\n"
        "damage_types: {slash: {}}\n"
        "weapons:\n"
        "  blade: {attack_time: 0.5, damage: 25, damage_type: slash, reach: 1.5, knockback: 1,\n"
        "          projectile: {damage: 25, speed: 20, radius: 0.1, lifetime: 0.5, chance: 25}}\n"
        "  claws: {attack_time: 0.6, damage: 5, damage_type: slash, reach: 1, knockback: 0.3}\n"
        "bodies:\n"
        "  fighter: {health: 100, speed: 4, weapons: [blade]}\n"
        "  ghoul: {health: 50, speed: 3.5, jump: 1, weapons: [claws]}\n"
        "rules:\n"
        "  crowd: {mode: arena, sides: free_for_all, map: field, body: fighter, max_players: 1,\n"
        "          safe_spawns: false, respawn: 0, npc_respawn: 0.5, npcs: [");
    if (load->npcs > 0) rp_buffer_printf(&yaml, "{body: ghoul, count: %d}", load->npcs);
    rp_buffer_printf(&yaml,
                     "]}\nmaps:\n"
                     "  field: {width: %.2f, spawns: [{at: [0, 0, 0], spread: %.2f}], boxes: [",
                     width, width / 2 - 0.5);
    write_boxes(&yaml, load->boxes, (int)width);
    rp_buffer_printf(&yaml, "]}\n");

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
        rp_input input = {.tick = match->tick + 1, .fields[RP_IN_PACE] = RP_FULL_PACE};
        input.seen_tick = input.tick - rp_random_between(dice, REWIND_TICKS_MIN, REWIND_TICKS_MAX);
        input.fields[RP_IN_HEADING] = rp_random_between(dice, 0, RP_TURN - 1);
        input.fields[RP_IN_FACING] = input.fields[RP_IN_HEADING];
        if (rp_random_chance(dice, ATTACKING_PERCENT)) input.fields[RP_IN_HELD] = RP_BUTTON_ATTACK;
        match->rules->mode->input(match, seat, &input);
    }
}

static int compare_times(const void *a, const void *b)
{
    return RP_COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

static measurement measure(const workload *load)
{
    rp_pack *pack = make_pack(load);
    /* The larger crowds have more seats than a room may. */
    rp_arena_rules rules = *(const rp_arena_rules *)rp_pack_rules(pack, rp_bytes_of_text("crowd"));
    rules.base.players_max = load->players;
    rp_seed seed = rp_seed_from_number(1);
    rp_random dice = {.seed = rp_seed_from_number(2)};
    rp_events events = {0};
    rp_match *match = rp_match_new(&rules.base, NULL, &seed, &events);
    for (int seat = 0; seat < load->players; seat++) rp_match_seat(match, seat, seat + 1, NULL);

    int64_t steps_ns[TIMED_TICKS];
    int64_t spent_ns = 0;
    int64_t hits = 0;
    for (int timed = -WARM_UP_TICKS; timed < TIMED_TICKS; timed++) {
        give_inputs(match, &dice);
        events.count = 0;
        int64_t began_ns = busy_ns();
        rp_match_step(match);
        if (timed < 0) continue;
        spent_ns += steps_ns[timed] = busy_ns() - began_ns;
        RP_EACH (const rp_event, event, &events) hits += event->kind == RP_EVENT_HIT;
    }
    rp_match_free(match);
    free(events.items);
    rp_pack_release(pack);

    rp_sort(steps_ns, TIMED_TICKS, sizeof *steps_ns, compare_times);
    int64_t p99_ns = steps_ns[TIMED_TICKS * 99 / 100];
    return (measurement){(double)spent_ns / TIMED_TICKS / 1000, (double)p99_ns / 1000,
                         (double)hits * RP_TICK_HZ / TIMED_TICKS / (load->players + load->npcs)};
}

static void report(const char *title, const workload loads[3])
{
    printf("  %s\n  %7s  %6s  %5s  %9s  %8s  %11s  %11s  %5s\n", title, "players", "NPCs", "boxes",
           "mean (us)", "p99 (us)", "a body (ns)", "hits/body/s", "ratio");
    double previous_us = 0;
    for (const workload *load = loads; load < loads + 3; load++) {
        measurement found = measure(load);
        printf("  %7d  %6d  %5d  %9.1f  %8.1f  %11.0f  %11.2f", load->players, load->npcs,
               load->boxes, found.mean_us, found.p99_us,
               found.mean_us * 1000 / (load->players + load->npcs), found.hits_per_body_second);
        if (load > loads) printf("  %5.1f", found.mean_us / previous_us);
        putchar('\n');
        previous_us = found.mean_us;
    }
}

int main(void)
{
    if (sodium_init() < 0) return EXIT_FAILURE;
    report("NPCs chase and fight players among boxes; the middle row is 200 m x 200 m.",
           (workload[]){{26, 200, 20, 4000}, {256, 2000, 200, 40000}, {2560, 20000, 2000, 400000}});
    report("Players brawl in the open, with 10 square metres each.",
           (workload[]){{200, 0, 0, 2000}, {2000, 0, 0, 20000}, {20000, 0, 0, 200000}});
    puts("  A ratio of 10 is linear growth; 100 would be quadratic.");
    return EXIT_SUCCESS;
}

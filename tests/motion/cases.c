/* Prints seeded cases of the movement step, for its ports to other languages to replay. Each line
 * is JSON: first every angle's direction, and then a case for each seed. */
#include "base/memory.h"
#include "proto/motion/angle.h"
#include "proto/motion/crowd.h"
#include "proto/motion/life.h"
#include "server/game/common/random.h"

#include <stdio.h>
#include <string.h>

enum { TICKS = 240, BOXES_MAX = 80, BYSTANDERS_MAX = 8 };

typedef struct {
    rp_random random;
    rp_world world;
    rp_box boxes[BOXES_MAX];
    rp_size size;
    rp_dodge dodge;
    rp_kit kit;
    rp_life life;
    rp_walker bystanders[BYSTANDERS_MAX];
    void *listed[BYSTANDERS_MAX];
    size_t bystander_count;
    int32_t intent[RP_IN_FIELDS];
} trial;

/* Making a case. C leaves open the order in which an initialiser's parts are worked out, so each
 * draw has a statement of its own. */

static int32_t draw(trial *t, int32_t low, int32_t high)
{
    return rp_random_between(&t->random, low, high);
}

static bool happens(trial *t, int32_t percent)
{
    return rp_random_chance(&t->random, percent);
}

static rp_point draw_place(trial *t)
{
    rp_point place = {.x = draw(t, -t->world.width / 2, t->world.width / 2)};
    if (happens(t, 30)) place.y = draw(t, 0, 3 * RP_METRE);
    if (!t->world.plane) place.z = draw(t, -t->world.depth / 2, t->world.depth / 2);
    return place;
}

static void draw_size(trial *t, rp_size *size)
{
    size->radius = draw(t, RP_METRE / 20, RP_METRE);
    size->height = 2 * size->radius + draw(t, 0, RP_METRE);
}

/* Small, so that edges and boxes are met often. The body is placed first, and given room. */
static void draw_world(trial *t, rp_box_index *index)
{
    t->world.width = draw(t, 5 * RP_METRE, 16 * RP_METRE);
    t->world.depth = draw(t, 5 * RP_METRE, 16 * RP_METRE);
    t->world.gravity = draw(t, 100, 2000);
    t->world.plane = happens(t, 20);
    draw_size(t, &t->size);
    do t->life.mover.feet = draw_place(t);
    while (!rp_world_has_room(&t->world, t->life.mover.feet, t->size));

    size_t count = 0;
    for (int32_t tries = draw(t, 0, happens(t, 20) ? BOXES_MAX : 12); tries > 0; tries--) {
        rp_point corner = draw_place(t);
        rp_point extent = {.x = happens(t, 20) ? 1 : draw(t, 1, 3 * RP_METRE)};
        extent.y = draw(t, 1, 2 * RP_METRE);
        extent.z = draw(t, 2, 3 * RP_METRE);
        corner.z -= extent.z / 2;
        t->boxes[count] = (rp_box){corner, rp_point_add(corner, extent)};
        memset(index, 0, rp_world_index_bytes(count + 1));
        rp_world_set_boxes(&t->world, t->boxes, count + 1, index);
        count += rp_world_has_room(&t->world, t->life.mover.feet, t->size);
    }
    memset(index, 0, rp_world_index_bytes(count));
    rp_world_set_boxes(&t->world, t->boxes, count, index);
}

static void draw_kit(trial *t)
{
    rp_kit *kit = &t->kit;
    *kit = (rp_kit){.pays = true, .plane = t->world.plane};
    kit->energy = draw(t, 0, 100);
    kit->energy_per_second = draw(t, 0, 90);
    kit->speed = draw(t, 0, happens(t, 15) ? 3 * RP_METRE / 2 : RP_METRE / 5);
    kit->jump_height = draw(t, 0, 3 * RP_METRE);
    t->dodge.distance = draw(t, 0, 8 * RP_METRE);
    t->dodge.ticks = draw(t, 1, 20);
    t->dodge.cooldown_ticks = draw(t, 0, 20);
    t->dodge.energy_cost = draw(t, 0, 30);
    if (happens(t, 80)) kit->dodge = &t->dodge;
    for (rp_handling *weapon = kit->weapons; weapon < kit->weapons + RP_SLOTS_MAX; weapon++) {
        if (happens(t, 25)) continue;
        weapon->attack_ticks = draw(t, 2, 15);
        weapon->combo_length = draw(t, 1, 4);
        weapon->energy_cost = draw(t, 0, 20);
        weapon->health_cost = happens(t, 30) ? draw(t, 1, 10) : 0;
    }
    t->life.health = draw(t, 1, 40);
    t->life.energy_sixtieths = draw(t, 0, kit->energy * RP_TICK_HZ);
}

static void draw_bystanders(trial *t)
{
    t->bystander_count = (size_t)draw(t, 0, BYSTANDERS_MAX);
    for (size_t i = 0; i < t->bystander_count; i++) {
        t->bystanders[i].feet = happens(t, 5) ? t->life.mover.feet : draw_place(t);
        draw_size(t, &t->bystanders[i].size);
        t->listed[i] = &t->bystanders[i];
    }
}

static void draw_intent(trial *t)
{
    int32_t *intent = t->intent;
    int32_t step = happens(t, 30) ? RP_QUARTER_TURN : 1;
    if (happens(t, 6)) intent[RP_IN_HEADING] = draw(t, 0, RP_TURN - 1) / step * step;
    if (happens(t, 20)) intent[RP_IN_FACING] = draw(t, 0, RP_TURN - 1) / step * step;
    if (happens(t, 10)) intent[RP_IN_PACE] = draw(t, -20, 2 * RP_FULL_PACE);
    intent[RP_IN_PACE] = RP_CLAMP(intent[RP_IN_PACE], 0, RP_FULL_PACE);
    if (happens(t, 5)) intent[RP_IN_HELD] = happens(t, 20);
    intent[RP_IN_PRESSED] = 0;
    for (int32_t button = 1; button < RP_BUTTONS_ALL; button <<= 1)
        if (happens(t, 3)) intent[RP_IN_PRESSED] |= button;
}

static void strike(trial *t, int32_t tick)
{
    rp_point push = draw_place(t);
    push.y = 0;
    rp_mover_push(&t->life.mover, push, draw(t, 1, 12));
    t->life.stunned_until = tick + draw(t, 0, 10);
}

/* Printing it */

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static const char *comma(size_t index)
{
    return index ? "," : "";
}

static void print_point(const char *before, rp_point point)
{
    printf("%s{\"x\":%d,\"y\":%d,\"z\":%d}", before, point.x, point.y, point.z);
}

static void print_size(rp_size size)
{
    printf(",\"size\":{\"radius\":%d,\"height\":%d}", size.radius, size.height);
}

static void print_world(const rp_world *world)
{
    printf(",\"world\":{\"width\":%d,\"depth\":%d,\"gravity\":%d,\"plane\":%s,\"boxes\":[",
           world->width, world->depth, world->gravity, truth(world->plane));
    for (size_t i = 0; i < world->box_count; i++) {
        print_point(i ? ",{\"min\":" : "{\"min\":", world->boxes[i].min);
        print_point(",\"max\":", world->boxes[i].max);
        printf("}");
    }
    printf("]}");
}

static void print_kit(const rp_kit *kit)
{
    printf(",\"kit\":{\"energy\":%d,\"energy_regen\":%d,\"speed\":%d,\"jump\":%d,\"plane\":%s",
           kit->energy, kit->energy_per_second, kit->speed, kit->jump_height, truth(kit->plane));
    const rp_dodge *dodge = kit->dodge;
    if (dodge)
        printf(",\"dodge\":{\"distance\":%d,\"time\":%d,\"cooldown\":%d,\"energy_cost\":%d}",
               dodge->distance, dodge->ticks, dodge->cooldown_ticks, dodge->energy_cost);
    printf(",\"weapons\":[");
    for (size_t slot = 0; slot < RP_SLOTS_MAX; slot++) {
        const rp_handling *weapon = &kit->weapons[slot];
        if (weapon->attack_ticks == 0)
            printf("%snull", comma(slot));
        else
            printf("%s{\"attack_time\":%d,\"combo\":%d,\"energy_cost\":%d,\"health_cost\":%d}",
                   comma(slot), weapon->attack_ticks, weapon->combo_length, weapon->energy_cost,
                   weapon->health_cost);
    }
    printf("]}");
}

static void print_bystanders(const trial *t)
{
    printf(",\"bystanders\":[");
    for (size_t i = 0; i < t->bystander_count; i++) {
        print_point(i ? ",{\"feet\":" : "{\"feet\":", t->bystanders[i].feet);
        print_size(t->bystanders[i].size);
        printf("}");
    }
    printf("]");
}

static void print_life(const char *key, const rp_life *life)
{
    printf(",\"%s\":", key);
    print_point("{\"feet\":", life->mover.feet);
    print_point(",\"push\":", life->mover.push);
    printf(",\"rise\":%d,\"pushTicks\":%d,\"facing\":%d,\"health\":%d,\"energySixtieths\":%d",
           life->mover.rise, life->mover.push_ticks, life->facing, life->health,
           life->energy_sixtieths);
    printf(
        ",\"slot\":%d,\"wantedSlot\":%d,\"attackPeakAt\":%d,\"attackEndsAt\":%d,\"comboStep\":%d",
        life->slot, life->wanted_slot, life->attack.peak_at, life->attack.ends_at,
        life->attack.combo_step);
    printf(",\"stunnedUntil\":%d,\"dodgeHeading\":%d,\"dodgeEndsAt\":%d,\"dodgeReadyAt\":%d}",
           life->stunned_until, life->dodge_heading, life->dodge_ends_at, life->dodge_ready_at);
}

static void play_tick(trial *t, int32_t tick)
{
    const int32_t *intent = t->intent;
    draw_intent(t);
    printf("%s{\"will\":{\"heading\":%d,\"pace\":%d,\"facing\":%d,\"held\":%d,\"pressed\":%d}",
           comma((size_t)tick - 1), intent[RP_IN_HEADING], intent[RP_IN_PACE], intent[RP_IN_FACING],
           intent[RP_IN_HELD], intent[RP_IN_PRESSED]);
    if (happens(t, 2)) {
        strike(t, tick);
        print_life("struck", &t->life);
    }

    rp_mover *mover = &t->life.mover;
    rp_action action = rp_life_act(&t->life, &t->kit, intent, tick);
    rp_plan plan = rp_mover_plan(mover, &t->world, t->size, action.stride);
    rp_walker walker = {mover->feet, t->size, rp_point_sub(plan.end, mover->feet)};
    rp_walker_give_way(&walker, &t->world, plan.climb, t->listed, t->bystander_count, &plan.end);
    rp_mover_move(mover, plan);

    printf(",\"outcome\":{\"switches\":%s,\"dodges\":%s,\"swings\":%s,\"climb\":%d,\"grounded\":%s",
           truth(action.switches), truth(action.dodges), truth(action.swings), plan.climb,
           truth(rp_mover_is_grounded(mover, &t->world, t->size)));
    print_life("life", &t->life);
    printf("}}");
}

static void print_case(uint64_t seed)
{
    trial t = {.random = {rp_seed_from_number(seed)}};
    rp_box_index *index = rp_alloc(rp_world_index_bytes(BOXES_MAX));
    draw_world(&t, index);
    draw_kit(&t);
    draw_bystanders(&t);

    printf("{\"seed\":%llu", (unsigned long long)seed);
    print_world(&t.world);
    print_size(t.size);
    print_kit(&t.kit);
    print_bystanders(&t);
    print_life("life", &t.life);
    printf(",\"ticks\":[");
    for (int32_t tick = 1; tick <= TICKS; tick++) play_tick(&t, tick);
    printf("]}\n");
    free(index);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: cases FIRST_SEED LAST_SEED\n", stderr);
        return 2;
    }
    for (int32_t angle = 0; angle < RP_TURN; angle++)
        print_point(angle ? "," : "[", rp_point_of(rp_angle_direction(angle)));
    printf("]\n");
    uint64_t last = strtoull(argv[2], NULL, 10);
    for (uint64_t seed = strtoull(argv[1], NULL, 10); seed <= last; seed++) print_case(seed);
    return 0;
}

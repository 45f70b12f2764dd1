/* How far back a real server looks for a player who claims to be lagging. */
#include "proto/motion/vector.h"
#include "tests/e2e/support/peer.h"

E2E_SUITE(rewinding);

enum { UPDATE_TICK = 1, UPDATE_EVENTS = 5 };
enum { EVENT_KIND, EVENT_AGE, EVENT_FIELDS };

/* The first blow sends the puck sliding east at a steady speed, so the place at which the second
 * meets it tells how long ago that was. */
static const char pack[] =
    "pack: {format: 1, id: rink}\n"
    "damage_types: {blunt: {}}\n"
    "weapons:\n"
    "  cue: {attack_time: 0.6, damage: 1, damage_type: blunt, reach: 100, knockback: 60}\n"
    "bodies:\n"
    "  striker: {health: 10, speed: 0, weapons: [cue]}\n"
    "  puck: {health: 1000, speed: 0}\n"
    "maps:\n"
    "  rink: {width: 400, spawns: [{at: [0, 0, 0]}], npc_spawns: [{at: [5, 0, 0]}]}\n"
    "rules:\n"
    "  rink: {mode: arena, sides: free_for_all, map: rink, body: striker, npcs: [{body: puck}],\n"
    "         knockback_time: 10}\n";
static const double PUCK_METRES_PER_TICK = 0.1;

typedef struct {
    int32_t tick;
    double x;
} blow;

static int32_t item(const json_t *array, size_t index)
{
    return (int32_t)json_integer_value(json_array_get(array, index));
}

static blow strike(peer *player, int32_t claim)
{
    const rp_mirror *mirror = player->mirror;
    int hit = rp_mirror_event_kind(mirror, "hit");
    size_t x = EVENT_FIELDS + (size_t)rp_mirror_event_field(mirror, hit, "x");
    for (int64_t began_ms = rp_clock_ms();; pause_or_give_up(began_ms, "a hit")) {
        SEND(player, "[1, %d, %d, [[0, 0, 0, 0, 1]]]", mirror->tick + 1, claim);
        const json_t *update = peer_await(player, "update");
        const json_t *events = json_array_get(update, UPDATE_EVENTS);
        for (size_t i = 0; i < json_array_size(events); i++) {
            const json_t *event = json_array_get(events, i);
            if (item(event, EVENT_KIND) == hit)
                return (blow){item(update, UPDATE_TICK) - item(event, EVENT_AGE),
                              rp_metres(item(event, x) * RP_GRID_STEP)};
        }
    }
}

static int32_t ticks_gained(const char *cap_ms, int32_t claim)
{
    write_file("game/pack.yaml", pack);
    peer *player = peer_player(SERVER_START("--pack", "game", "--rewind", cap_ms), TCP, "rink");
    peer_await_tick(player, claim + 1);
    blow first = strike(player, claim);
    blow second = strike(player, claim);
    return second.tick - first.tick - rp_round((second.x - first.x) / PUCK_METRES_PER_TICK);
}

Test(rewinding, a_claim_within_the_cap_is_granted)
{
    cr_assert_eq(ticks_gained("150", 5), 5);
}

Test(rewinding, a_liar_gains_no_more_than_the_cap)
{
    cr_assert_eq(ticks_gained("150", 30), 9);
}

Test(rewinding, with_a_cap_of_0_a_liar_gains_nothing)
{
    cr_assert_eq(ticks_gained("0", 30), 0);
}

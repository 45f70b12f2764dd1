#include "server/sim/arena.h"

#include "proto/motion/angle.h"
#include "server/game/arena/spawns.h"
#include "server/sim/reading.h"

static const rp_unit in_degrees = {" degrees", RP_TURN / 360.0};
#define ANGLE RP_NUMBER(in_degrees, -360, 360)

static int32_t within_one_turn(int32_t angle)
{
    return (angle + RP_TURN) % RP_TURN;
}

static void check_name(rp_loader *loader, rp_node *node, const rp_placement *placement)
{
    const rp_placement *first = rp_scenario_being_read(loader)->bodies.items;
    for (const rp_placement *other = first; other < placement; other++)
        if (placement->name[0] && strcmp(other->name, placement->name) == 0)
            RP_FAULT(loader, rp_node_about(node, "name"), "another body is called '%s'",
                     placement->name);
    if (placement->seat == RP_NO_SEAT && !rp_node_get(node, "body") && !node->is_faulty)
        RP_FAULT(loader, node, "'%s' is not a seat's name, so it is an NPC and needs 'body'",
                 placement->name);
}

static void finish_placement(rp_loader *loader, rp_node *node, void *record)
{
    const rp_scenario *scenario = rp_scenario_being_read(loader);
    rp_placement *placement = record;
    placement->seat = rp_scenario_seat_named(scenario, placement->name);
    check_name(loader, node, placement);
    if (!scenario->rules || node->is_faulty) return;
    if (scenario->rules->mode != &rp_arena_mode) {
        RP_FAULT(loader, node, "only the arena has 'bodies' to place");
        return;
    }

    const rp_arena_rules *rules = (const rp_arena_rules *)scenario->rules;
    const rp_body_type *type = placement->body ? placement->body : rules->body;
    placement->body = type;
    if (rules->map->world.plane && placement->at.z != 0)
        RP_FAULT(loader, rp_node_about(node, "at"), "this map is a plane, so z must be 0");
    else if (!rp_world_has_room(&rules->map->world, placement->at, type->size))
        RP_FAULT(loader, rp_node_about(node, "at"),
                 "'%s' does not fit there: it would be in a box, or outside the map '%s'",
                 type->entry.id, rules->map->entry.id);
    if (placement->health > type->health)
        RP_FAULT(loader, rp_node_about(node, "health"), "'%s' has at most %d health",
                 type->entry.id, type->health);
}

static const rp_property placement_properties[] = {
    {RP_KEY("name", rp_placement, name, "A seat's name moves that player; any other adds an NPC."),
     RP_TEXT(RP_LABEL_BYTES_MAX), .required = true},
    {RP_KEY("body", rp_placement, body, "Its type; for a player, by default the rule set's."),
     RP_REFERENCE("bodies")},
    {RP_KEY("at", rp_placement, at, "Where its feet go."), RP_POINT, .required = true},
    {RP_KEY("facing", rp_placement, facing, "0 is along x, and 90 along z."), ANGLE},
    {RP_KEY("health", rp_placement, health, "What it has left; by default all."),
     RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)},
};

const rp_record rp_placement_record = {"a placed body", sizeof(rp_placement), NULL,
                                       RP_SLICE_OF(placement_properties), finish_placement};

/* A player is shown to appear once, where the scenario says. */
static void forget_spawns(rp_events *events, int32_t id)
{
    size_t kept = 0;
    RP_EACH (const rp_event, event, events)
        if (event->kind != RP_EVENT_SPAWN || event->fields[0] != id) events->items[kept++] = *event;
    events->count = kept;
}

int32_t rp_sim_place(rp_match *match, const rp_placement *placement)
{
    rp_arena *arena = (rp_arena *)match;
    const rp_body_type *type = placement->body;
    rp_body *body = placement->seat == RP_NO_SEAT
                        ? rp_body_add(arena, type, RP_NPC_SIDE, RP_NO_PLAYER)
                        : rp_body_of_seat(arena, placement->seat);
    forget_spawns(match->events, body->who.id);
    body->type = type;
    body->health_max = type->health;
    body->lives_lived = 0;
    rp_body_spawn_at(arena, body, placement->at, within_one_turn(placement->facing));
    if (placement->health > 0) body->life.health = placement->health;
    return body->who.id;
}

/* In the order of their bits. */
static const char *const button_names[] = {"attack", "jump",   "dodge",  "slot_1",
                                           "slot_2", "slot_3", "slot_4", NULL};

static void finish_intent(rp_loader *loader, rp_node *node, void *record)
{
    ((rp_intent *)record)->node = node;
    if (rp_node_get(node, "pace") && !rp_node_get(node, "walk"))
        RP_FAULT(loader, rp_node_about(node, "pace"), "'pace' needs 'walk'");
}

static const rp_property intent_properties[] = {
    {RP_KEY("walk", rp_intent, walk, "The way to walk; without it, the body stands."), ANGLE},
    {RP_KEY("pace", rp_intent, pace, "Of the body's speed."),
     RP_NUMBER(rp_percent, 0, RP_FULL_PACE), .otherwise = RP_FULL_PACE},
    {RP_KEY("face", rp_intent, face, "The way to face; by default as before."), ANGLE},
    {RP_KEY("hold", rp_intent, hold, "The attack button stays down."), RP_BOOL},
    {RP_KEY("press", rp_intent, press, "Buttons that are tapped once."),
     RP_LIST_OF(RP_CHOICE(button_names), 0, RP_ITEMS_MAX)},
    {RP_KEY("aim", rp_intent, aim, "Where projectiles go; by default straight ahead."), RP_POINT},
};

const rp_record rp_intent_record = {"an input", sizeof(rp_intent), NULL,
                                    RP_SLICE_OF(intent_properties), finish_intent};

void rp_sim_input(rp_match *match, int seat, const rp_intent *intent)
{
    const int32_t *before = rp_body_of_seat((rp_arena *)match, seat)->intent;
    bool turns = rp_node_get(intent->node, "face");
    rp_input input = {
        .fields = {
            [RP_IN_HEADING] = within_one_turn(intent->walk),
            [RP_IN_PACE] = rp_node_get(intent->node, "walk") ? intent->pace : 0,
            [RP_IN_FACING] = turns ? within_one_turn(intent->face) : before[RP_IN_FACING],
            [RP_IN_HELD] = intent->hold ? RP_BUTTON_ATTACK : 0,
            [RP_IN_PRESSED] = before[RP_IN_PRESSED],
            [RP_IN_AIMING] = rp_node_get(intent->node, "aim") != NULL,
            [RP_IN_AIM_X] = rp_grid(intent->aim.x),
            [RP_IN_AIM_Y] = rp_grid(intent->aim.y),
            [RP_IN_AIM_Z] = rp_grid(intent->aim.z),
        }};
    RP_EACH (const unsigned, button, &intent->press) input.fields[RP_IN_PRESSED] |= 1 << *button;
    rp_arena_mode.input(match, seat, &input);
}

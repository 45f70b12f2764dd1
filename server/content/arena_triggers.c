/* What the names in an arena's triggers stand for: the zones and doors of its map. */
#include "server/content/arena.h"
#include "server/content/loader.h"
#include "server/content/spelling.h"
#include "server/content/triggers.h"

static int32_t find_zone(const rp_arena_map *map, rp_spelling *name)
{
    RP_EACH (const rp_zone, zone, &map->zones) {
        if (strcmp(zone->id, name->written) == 0) return (int32_t)(zone - map->zones.items);
        rp_spelling_consider(name, zone->id);
    }
    return RP_ANYTHING;
}

/* Several boxes may be one door. */
static int32_t find_doors(const rp_arena_map *map, rp_spelling *name)
{
    int32_t doors = 0;
    for (size_t i = 0; i < map->doors.count; i++) {
        doors |= (strcmp(map->doors.items[i]->door, name->written) == 0) << i;
        rp_spelling_consider(name, map->doors.items[i]->door);
    }
    return doors ? doors : RP_ANYTHING;
}

static int32_t find(const rp_trigger_scope *scope, rp_name_of what, rp_node *name)
{
    const rp_arena_map *map = ((const rp_arena_rules *)scope->owner)->map;
    if (what == RP_NAME_OF_PICKUP) {
        const rp_pickup_type *type = rp_loader_resolve(scope->loader, "pickups", name);
        RP_EACH (const rp_pickup_place, place, &map->pickups)
            if (place->type == type) return rp_index_of(type);
        RP_FAULT(scope->loader, name, "the map '%s' has no '%.64s'", map->entry.id, name->text);
        return RP_ANYTHING;
    }
    rp_spelling spelling = {.written = name->text};
    int32_t found = (what == RP_NAME_OF_DOOR ? find_doors : find_zone)(map, &spelling);
    if (found == RP_ANYTHING)
        RP_FAULT(scope->loader, name, "the map '%s' has no %s '%.64s'%s", map->entry.id,
                 what == RP_NAME_OF_DOOR ? "door" : "zone", name->text,
                 rp_spelling_hint(&spelling));
    return found;
}

static void check_effect(const rp_trigger_scope *scope, rp_node *node, const rp_trigger *trigger,
                         const rp_effect *effect)
{
    const rp_arena_rules *rules = scope->owner;
    const rp_arena_map *map = rules->map;
    if (trigger->occasion == RP_WHEN_START && trigger->costs.count > 0 && rules->late_join &&
        effect == trigger->effects.items)
        RP_FAULT(scope->loader, node,
                 "whoever came after the start would not pay; this needs 'late_join: false'");
    if (effect->verb != RP_DO_SPAWN) return;
    rp_spawns spawns = map->npc_spawns.count ? map->npc_spawns : map->spawns;
    rp_spawn in_zone;
    if (effect->thing != RP_ANYTHING) {
        in_zone = rp_zone_spawn(map, &map->zones.items[effect->thing]);
        spawns = (rp_spawns){&in_zone, 1};
    }
    rp_spawns_check_fit(scope->loader, rp_node_get(node, "spawn"), map, &spawns,
                        (const rp_body_type *)effect->entry);
}

bool rp_arena_triggers_bind(rp_loader *loader, rp_node *node, rp_arena_rules *rules)
{
    bool is_versus = rules->sides != RP_SIDES_COOP;
    rp_trigger_scope scope = {
        .loader = loader,
        .owner = rules,
        .noun = is_versus ? "an arena between players" : "an arena",
        .kinds = "bodies",
        .occasions_lacked = 1U << RP_WHEN_PRESS | 1U << RP_WHEN_RELEASE,
        .verbs_lacked = (unsigned)is_versus << RP_DO_LOSE,
        .is_versus = is_versus,
        .ignores_characters = !rules->base.has_characters,
        .waves = rp_key_is_sound(node, "waves") ? rules->waves.count : SIZE_MAX,
        .find = find,
        .check_effect = check_effect,
    };
    return rules->map && rp_triggers_bind(&scope, node, &rules->base.triggers);
}

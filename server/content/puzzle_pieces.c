/* The format of a puzzle's kinds of piece. */
#include "server/content/characters.h"
#include "server/content/loader.h"
#include "server/content/puzzle.h"
#include "server/game/puzzle/behaviour.h"

enum { PHASES_MAX = 16, RADIUS_MAX = RP_PUZZLE_SIDE_MAX };

#define AMOUNT RP_NUMBER(rp_whole, 0, RP_AMOUNT_MAX)
#define HEALTH RP_NUMBER(rp_whole, 1, RP_AMOUNT_MAX)
#define PERIOD RP_NUMBER(rp_whole, 1, RP_PUZZLE_PERIOD_MAX)

/* The keys that each behaviour has a use for, and those that it cannot do without. */
#define ANY " name meta behaviour symbol "
#define HURTS " damage damage_type penetration hard "
#define LIVES " health resistances "

static const struct {
    const char *takes;
    const char *needs;
} keys_of[RP_PUZZLE_BEHAVIOURS] = {
    [RP_PUZZLE_HUNTER] = {ANY HURTS LIVES},
    [RP_PUZZLE_PATROLLER] = {ANY HURTS LIVES " period drops ", "damage"},
    [RP_PUZZLE_RAT] = {ANY HURTS LIVES " period drops ", "damage"},
    [RP_PUZZLE_BOSS] = {ANY HURTS LIVES " period size phases drops ", "damage"},
    [RP_PUZZLE_DYNAMITE] = {ANY HURTS " period radius pushable ", "damage"},
    [RP_PUZZLE_WEAK_WALL] = {ANY " drops "},
    [RP_PUZZLE_BLOCK] = {ANY},
    [RP_PUZZLE_KEY] = {ANY " drops "},
    [RP_PUZZLE_DOOR] = {ANY " opened_by "},
    [RP_PUZZLE_SWITCH] = {ANY " pressed_by "},
    [RP_PUZZLE_EXIT] = {ANY},
    [RP_PUZZLE_MARKER] = {ANY},
};

static bool takes(const rp_puzzle_kind *kind, const char *key)
{
    size_t size = strlen(key);
    const char *keys = keys_of[kind->behaviour].takes;
    for (const char *at = keys; size > 0 && (at = strstr(at + 1, key));)
        if (at[-1] == ' ' && at[size] == ' ') return true;
    return false;
}

/* A key that would be ignored is more likely a mistake than not. */
static void forbid_idle_keys(rp_loader *loader, const rp_node *map, const rp_puzzle_kind *kind)
{
    if (!map || map->kind != RP_NODE_MAP) return;
    RP_NODE_EACH (child, map)
        if (!takes(kind, child->key->text))
            RP_FAULT(loader, child->key, "the behaviour '%s' has no use for '%.60s'",
                     rp_puzzle_behaviour_names[kind->behaviour], child->key->text);
}

static void settle_stats(rp_node *node, rp_puzzle_kind *kind)
{
    rp_puzzle_stats *normal = &kind->stats[RP_PUZZLE_NORMAL];
    rp_puzzle_stats *hard = &kind->stats[RP_PUZZLE_HARD];
    const rp_node *overrides = rp_node_get(node, "hard");
    if (!takes(kind, "health")) normal->health = 0;
    if (!takes(kind, "period")) normal->period = 0;
    if (!rp_node_get(overrides, "health")) hard->health = normal->health;
    if (!rp_node_get(overrides, "damage")) hard->damage = normal->damage;
    if (!rp_node_get(overrides, "period")) hard->period = normal->period;
}

static void check_symbol(rp_loader *loader, rp_node *node, rp_puzzle_kind *kind)
{
    if (!node || node->is_faulty) return;
    kind->symbol = rp_puzzle_symbol_read(loader, node);
    for (int32_t i = 0; i < kind->entry.index; i++) {
        const rp_puzzle_kind *other = rp_catalog_at(loader->catalog, "pieces", i);
        if (strcmp(other->symbol, kind->symbol) == 0)
            RP_FAULT(loader, node, "'%s' is already the symbol of '%s'", kind->symbol,
                     other->entry.id);
    }
}

static void settle_phases(rp_loader *loader, rp_node *list, rp_puzzle_kind *kind)
{
    static const rp_puzzle_phase only_phase = {.health_percent = 100, .brood_max = 1};
    for (size_t i = 0; i < kind->phases.count; i++) {
        int32_t percent = kind->phases.items[i].health_percent;
        rp_node *at = rp_node_about(rp_node_at(list, i), "health");
        if (i == 0 && percent != 100)
            RP_FAULT(loader, at, "the first phase begins at 100 percent of health");
        if (i > 0 && percent >= kind->phases.items[i - 1].health_percent)
            RP_FAULT(loader, at, "each phase needs a lower 'health' than the one before it");
    }
    if (kind->behaviour != RP_PUZZLE_BOSS || kind->phases.count > 0) return;
    kind->phases.items = &only_phase;
    kind->phases.count = 1;
}

static void finish_kind(rp_loader *loader, rp_node *node, void *record)
{
    rp_puzzle_kind *kind = record;
    if (strcmp(kind->entry.id, "wall") == 0 || strcmp(kind->entry.id, "floor") == 0)
        RP_FAULT(loader, node->key, "in a legend '%s' is a tile, so it cannot be a piece's id",
                 kind->entry.id);
    check_symbol(loader, rp_node_get(node, "symbol"), kind);
    if (!rp_node_get(node, "behaviour") || !rp_key_is_sound(node, "behaviour")) return;

    forbid_idle_keys(loader, node, kind);
    if (takes(kind, "hard")) forbid_idle_keys(loader, rp_node_get(node, "hard"), kind);
    settle_stats(node, kind);
    settle_phases(loader, rp_node_get(node, "phases"), kind);
    const char *needed = keys_of[kind->behaviour].needs;
    if (needed && !rp_node_get(node, needed))
        RP_FAULT(loader, node, "the behaviour '%s' needs '%s'",
                 rp_puzzle_behaviour_names[kind->behaviour], needed);
    bool hurts = kind->stats[RP_PUZZLE_NORMAL].damage || kind->stats[RP_PUZZLE_HARD].damage;
    if (hurts && takes(kind, "damage") && !rp_node_get(node, "damage_type"))
        RP_FAULT(loader, node, "a piece that does damage needs a 'damage_type'");
}

static const rp_property hard_properties[] = {
    {RP_KEY("health", rp_puzzle_stats, health, "In place of the piece's own."), HEALTH},
    {RP_KEY("damage", rp_puzzle_stats, damage, "In place of the piece's own."), AMOUNT},
    {RP_KEY("period", rp_puzzle_stats, period, "In place of the piece's own."), PERIOD},
};

static const rp_record hard_record = {"'hard'", sizeof(rp_puzzle_stats), NULL,
                                      RP_SLICE_OF(hard_properties), NULL};

#define PHASE(key, member, help) RP_KEY(key, rp_puzzle_phase, member, help)

static const rp_property phase_properties[] = {
    {PHASE("health", health_percent, "It begins when the boss is down to this much."),
     RP_NUMBER(rp_percent, 1, 100), .otherwise = 100},
    {PHASE("haste", haste, "Turns taken off the boss's period."),
     RP_NUMBER(rp_whole, 0, RP_PUZZLE_PERIOD_MAX)},
    {PHASE("summons", summons, "A rat, a block, or dynamite, which comes lit."),
     RP_REFERENCE("pieces")},
    {PHASE("brood", brood_max, "It summons while fewer than this many are on the board."),
     RP_NUMBER(rp_whole, 1, RP_PUZZLE_PIECES_MAX)},
    {PHASE("chases", chases, "With nothing else to do, it steps towards the nearest hunter."),
     RP_BOOL},
};

static const rp_record phase_record = {"a phase", sizeof(rp_puzzle_phase), NULL,
                                       RP_SLICE_OF(phase_properties), NULL};

static const char *const presser_names[] = {"blocks", "anything", NULL};

#define KIND(key, member, help) RP_KEY(key, rp_puzzle_kind, member, help)

static const rp_property kind_properties[] = {
    {KIND("behaviour", behaviour, "What it does."), RP_CHOICE(rp_puzzle_behaviour_names),
     .required = true},
    {KIND("symbol", symbol, "Stands for it in any drawing whose legend does not say otherwise."),
     RP_TEXT(RP_PUZZLE_SYMBOL_BYTES_MAX)},
    {KIND("health", stats[RP_PUZZLE_NORMAL].health, "Of a hunter or a monster."), HEALTH},
    {KIND("damage", stats[RP_PUZZLE_NORMAL].damage, "Of its attack or its blast."), AMOUNT},
    {KIND("period", stats[RP_PUZZLE_NORMAL].period, "Turns between its acts; dynamite's fuse."),
     PERIOD},
    {KIND("hard", stats[RP_PUZZLE_HARD], "What is different on hard."), RP_RECORD(hard_record)},
    {KIND("damage_type", damage_type, "Of its damage."), RP_REFERENCE("damage_types")},
    {KIND("penetration", penetration, "Points taken off a target's resistance."),
     RP_NUMBER(rp_whole, 0, 100)},
    {KIND("resistances", resistances, "Percent, by damage type."), RP_RESISTANCES},
    {KIND("size", size, "A boss covers this many cells across, and down."),
     RP_NUMBER(rp_whole, 1, RP_PUZZLE_SIZE_MAX)},
    {KIND("phases", phases, "What a boss does as it loses health."),
     RP_LIST_OF(RP_RECORD(phase_record), 1, PHASES_MAX)},
    {KIND("radius", radius, "A blast reaches this many cells in each direction."),
     RP_NUMBER(rp_whole, 0, RADIUS_MAX), .otherwise = 1},
    {KIND("pushable", is_pushable, "Hunters can push this dynamite."), RP_BOOL, .otherwise = true},
    {KIND("opened_by", opened_by,
          "The key or the switch that opens a door, unless a trigger does."),
     RP_REFERENCE("pieces")},
    {KIND("pressed_by", pressed_by, "What holds a switch down."), RP_CHOICE(presser_names)},
    {RP_DROPS(rp_puzzle_kind, "What is had for killing, breaking or taking it.")},
};

const rp_record rp_puzzle_kind_record = {"a piece", sizeof(rp_puzzle_kind), &rp_entry_record,
                                         RP_SLICE_OF(kind_properties), finish_kind};

/* How bots play battles: they revive and heal when there is need, and otherwise mix skills and
 * attacks on the weakest opponent. In practice they take a turn back now and then. They remember
 * nothing and go by the mirror alone, so they can take up a battle at any point. */
#include "base/list.h"
#include "clients/bot/brain.h"

enum { ATTACK_ONE_IN = 3, UNDO_ONE_IN = 10, GUARD_ONE_IN = 20, PREVIEW_ONE_IN = 10 };

typedef struct {
    struct {
        int kind, actor;
    } match;
    struct {
        int kind, hp, hp_max, side;
    } fighter;
    struct {
        int kind, fighter, skill, affordable;
    } skill;
    struct {
        int kind, item, count;
    } item;
    struct {
        int choosing, undoable, side;
    } own;
    struct {
        int kind, source, amount, damage_type;
    } result;
} layout;

typedef struct {
    layout at;
    const rp_value *skills, *items;
} lore;

/* The ids of the fighters that matter to a choice; 0 where there is none. */
typedef struct {
    int32_t actor, prey, patient, fallen;
} scene;

typedef struct {
    const char *choice; /* also the name of its field */
    int32_t which, target;
    bool is_urgent;
} option;

static void *study(const rp_value *pack, const rp_value *rules, const rp_mirror *mirror,
                   rp_error *error)
{
    (void)rules;
    bool is_complete = true;
    int match = rp_mirror_entity_kind(mirror, "match");
    int fighter = rp_mirror_entity_kind(mirror, "fighter");
    int skill = rp_mirror_entity_kind(mirror, "skill");
    int item = rp_mirror_entity_kind(mirror, "item");
    int result = rp_mirror_event_kind(mirror, "result");
#define FIELD(kind, name) rp_require(rp_mirror_entity_field(mirror, kind, name), &is_complete)
#define OWN(name) rp_require(rp_mirror_own_field(mirror, name), &is_complete)
#define RESULT(name) rp_require(rp_mirror_event_field(mirror, result, name), &is_complete)
    layout at = {
        .match = {match, FIELD(match, "actor")},
        .fighter = {fighter, FIELD(fighter, "hp"), FIELD(fighter, "hp_max"),
                    FIELD(fighter, "side")},
        .skill = {skill, FIELD(skill, "fighter"), FIELD(skill, "skill"),
                  FIELD(skill, "affordable")},
        .item = {item, FIELD(item, "item"), FIELD(item, "count")},
        .own = {OWN("choosing"), OWN("undoable"), OWN("side")},
        .result = {result, RESULT("source"), RESULT("amount"), RESULT("damage_type")},
    };
    if (!is_complete) {
        rp_error_set(error, "the server's battle lacks a field that bots need");
        return NULL;
    }
    lore *learnt = rp_alloc(sizeof *learnt);
    *learnt = (lore){at, rp_value_get(pack, "skills"), rp_value_get(pack, "items")};
    return learnt;
}

static scene survey(const layout *at, const rp_mirror *mirror)
{
    scene seen = {0};
    int32_t least_hp = INT32_MAX;
    for (size_t i = 0; i < rp_mirror_count(mirror); i++) {
        rp_mirrored entity = rp_mirror_at(mirror, i);
        if (entity.kind == at->match.kind) seen.actor = entity.fields[at->match.actor];
        if (entity.kind != at->fighter.kind) continue;
        int32_t hp = entity.fields[at->fighter.hp];
        if (entity.fields[at->fighter.side] != rp_mirror_own(mirror)[at->own.side]) {
            if (hp == 0 || hp >= least_hp) continue;
            seen.prey = entity.id;
            least_hp = hp;
        } else if (hp == 0) {
            seen.fallen = entity.id;
        } else if (hp * 3 < entity.fields[at->fighter.hp_max]) {
            seen.patient = entity.id;
        }
    }
    return seen;
}

/* Gives the option its target, or none if this is not the moment for it. */
static option weigh(const scene *seen, const char *choice, const rp_value *listed, int32_t which)
{
    const rp_value *use = rp_value_at(listed, (size_t)which);
    const rp_value *effect = rp_value_get(use, "effect");
    const rp_value *reach = rp_value_get(use, "target");
    if (rp_value_is_text(effect, "revive")) return (option){choice, which, seen->fallen, true};
    bool is_friendly = rp_value_is_text(reach, "user") || rp_value_is_text(reach, "ally") ||
                       rp_value_is_text(reach, "all_allies");
    if (!is_friendly) return (option){choice, which, seen->prey};
    if (rp_value_is_text(effect, "heal")) return (option){choice, which, seen->patient, true};
    return (option){choice, which, seen->actor};
}

static option option_of(const lore *known, const scene *seen, rp_mirrored entity)
{
    const layout *at = &known->at;
    const int32_t *fields = entity.fields;
    if (entity.kind == at->skill.kind && fields[at->skill.fighter] == seen->actor &&
        fields[at->skill.affordable] == 1)
        return weigh(seen, "skill", known->skills, fields[at->skill.skill]);
    if (entity.kind != at->item.kind || fields[at->item.count] == 0) return (option){0};
    option item = weigh(seen, "item", known->items, fields[at->item.item]);
    return item.is_urgent || item.target == seen->prey ? item : (option){0};
}

/* Each option that fits has the same chance, unless one is urgent. */
static option pick(rp_player *player, const rp_mirror *mirror, const scene *seen)
{
    option chosen = {0};
    int32_t fitting = 0;
    for (size_t i = 0; i < rp_mirror_count(mirror); i++) {
        option candidate = option_of(player->lore, seen, rp_mirror_at(mirror, i));
        if (!candidate.target) continue;
        if (candidate.is_urgent) return candidate;
        if (rp_dice_roll(&player->dice, ++fitting) == 0) chosen = candidate;
    }
    bool attacks = fitting == 0 || rp_dice_roll(&player->dice, ATTACK_ONE_IN) == 0;
    return attacks ? (option){"attack", -1, seen->prey} : chosen;
}

static int64_t choose(rp_player *player)
{
    const layout *at = &((const lore *)player->lore)->at;
    const rp_mirror *mirror = rp_client_mirror(player->client);
    const int32_t *own = rp_mirror_own(mirror);
    rp_dice *dice = &player->dice;
    if (own[at->own.undoable] > 0 && rp_dice_roll(dice, UNDO_ONE_IN) == 0)
        return rp_client_choose(player->client, "undo", NULL);
    /* A turn that can be undone, with nobody to choose for, is a defeat in practice. */
    if (!own[at->own.choosing])
        return own[at->own.undoable] > 0 ? rp_client_choose(player->client, "give_up", NULL) : 0;
    if (rp_dice_roll(dice, GUARD_ONE_IN) == 0)
        return rp_client_choose(player->client, "guard", NULL);

    scene seen = survey(at, mirror);
    option chosen = pick(player, mirror, &seen);
    const rp_pair with[] = {{"target", .number = chosen.target},
                            {chosen.which >= 0 ? chosen.choice : NULL, .number = chosen.which},
                            {0}};
    return rp_dice_roll(dice, PREVIEW_ONE_IN) == 0
               ? rp_client_preview(player->client, chosen.choice, with)
               : rp_client_choose(player->client, chosen.choice, with);
}

static bool is_own_hit(const rp_player *player, const rp_notice *notice)
{
    const layout *at = &((const lore *)player->lore)->at;
    const rp_mirror *mirror = rp_client_mirror(player->client);
    const int32_t *fields = notice->event.fields;
    if (notice->event.kind != at->result.kind || fields[at->result.damage_type] < 0 ||
        fields[at->result.amount] == 0)
        return false;
    const int32_t *source = rp_mirror_find(mirror, fields[at->result.source]).fields;
    return source && source[at->fighter.side] == rp_mirror_own(mirror)[at->own.side];
}

const rp_brain rp_battle_brain = {
    .mode = "battle",
    .study = study,
    .forget = free,
    .choose = choose,
    .is_own_hit = is_own_hit,
};

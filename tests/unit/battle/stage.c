#include "tests/unit/battle/stage.h"

#include "tests/support/packs.h"

#include <ctype.h>

#define COMMON "hp: 100, sp: 20, basic_attack: poke, skills: [move, idle]"

const char battle_base_pack[] =
    "pack: {format: 1, id: test}\n"
    "damage_types: {plain: {}, fire: {}}\n"
    "statuses:\n"
    "  stun: {effect: stun, turns: 1}\n"
    "  sleep: {effect: sleep, turns: 3}\n"
    "  silence: {effect: silence, turns: 0}\n"
    "  poison: {effect: poison, turns: 3, hp_percent: 10, damage_type: plain}\n"
    "  regen: {effect: regeneration, turns: 3, hp_percent: 10}\n"
    "  haste: {effect: haste, turns: 0}\n"
    "  slow: {effect: slow, turns: 0}\n"
    "  mirror: {effect: reflect, turns: 0}\n"
    "  mark: {turns: 2}\n"
    "  unheard_of: {turns: 1}\n"
    "skills:\n"
    "  poke: {power: 10, damage_type: plain}\n"
    "  move: {power: 10, damage_type: plain}\n"
    "  idle: {effect: status, target: user, cures: [unheard_of]}\n"
    "items:\n"
    "  potion: {effect: heal, power: 30}\n"
    "  plume: {effect: revive, power: 25}\n"
    "  ether: {effect: restore_sp, power: 15}\n"
    "fighters:\n"
    "  A: {speed: 600, " COMMON "}\n"
    "  B: {speed: 6, " COMMON "}\n"
    "  X: {speed: 10, " COMMON "}\n"
    "  Y: {speed: 9, " COMMON "}\n"
    "  Z: {speed: 8, " COMMON "}\n"
    "parties:\n"
    "  left: {fighters: [A, B], items: [{item: potion, count: 2}, {item: ether}]}\n"
    "  right: {fighters: [X, Y, Z], items: [{item: plume}]}\n"
    "rules:\n"
    "  test: {mode: battle, parties: [left, right], max_turns: 10000}\n";

rp_match *battle;
static rp_pack *pack;
static rp_events events;

static rp_battle *state(void)
{
    return (rp_battle *)battle;
}

void battle_create(const char *changes, uint64_t seed)
{
    battle_end();
    pack = compile_text(merge_yaml(battle_base_pack, changes));
    rp_seed key = rp_seed_from_number(seed);
    battle = rp_match_new(rp_pack_rules(pack, rp_bytes_of_text("test")), NULL, &key, &events);
}

void battle_seat(int seat, int64_t account)
{
    rp_picks loadout = rp_no_picks;
    loadout.fields[RP_BATTLE_LOADOUT_PARTY] = seat;
    rp_match_seat(battle, seat, account, &loadout);
}

void battle_begin_seeded(const char *changes, uint64_t seed)
{
    battle_create(changes, seed);
    for (int seat = 0; seat < battle->seat_count; seat++) battle_seat(seat, seat + 1);
}

void battle_begin(const char *changes)
{
    battle_begin_seeded(changes, 1);
}

void battle_end(void)
{
    rp_match_free(battle);
    rp_pack_release(pack);
    RP_LIST_FREE(&events);
    battle = NULL;
    pack = NULL;
}

rp_fighter *battle_fighter(char name)
{
    for (int32_t i = 0; i < state()->fighter_count; i++)
        if (state()->fighters[i].type->entry.id[0] == name) return &state()->fighters[i];
    cr_assert_fail("there is no fighter %c", name);
    abort();
}

char battle_name_of(int32_t id)
{
    return state()->fighters[id - RP_FIRST_FIGHTER_ID].type->entry.id[0];
}

static const rp_fighter *actor(void)
{
    if (state()->world.actor != RP_NO_ACTOR) return &state()->fighters[state()->world.actor];
    cr_assert_fail("it is nobody's turn, after: %s", battle_story());
    abort();
}

char battle_actor(void)
{
    return actor()->type->entry.id[0];
}

static int32_t index_of_kind(const rp_kind *kinds, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(kinds[i].name, name) == 0) return (int32_t)i;
    cr_assert_fail("the schema has no '%s'", name);
    abort();
}

rp_choice battle_choice(const char *words)
{
    char *rest = (char *)format_text("%s", words);
    rp_choice choice = {index_of_kind(rp_battle_schema.choices.items,
                                      rp_battle_schema.choices.count, strsep(&rest, " ")),
                        rp_no_picks};
    if (rest && (choice.kind == RP_ACTION_SKILL || choice.kind == RP_ACTION_ITEM)) {
        const void *entry =
            rp_catalog_find(&pack->catalog, choice.kind == RP_ACTION_SKILL ? "skills" : "items",
                            rp_bytes_of_text(strsep(&rest, " ")));
        if (!entry) cr_assert_fail("the pack lacks what '%s' names", words);
        choice.picks.fields[RP_BATTLE_PICK_SKILL_OR_ITEM] = rp_index_of(entry);
    }
    if (rest)
        choice.picks.fields[RP_BATTLE_PICK_TARGET] =
            isupper(*rest) ? rp_fighter_id(battle_fighter(*rest)) : (int32_t)strtol(rest, NULL, 10);
    return choice;
}

static bool is_saved_as(const rp_buffer *before)
{
    rp_buffer now = {0};
    rp_match_save(battle, &now);
    bool is_same = rp_bytes_equal(rp_buffer_bytes(before), rp_buffer_bytes(&now));
    rp_buffer_free(&now);
    return is_same;
}

static const char *describe(rp_verdict verdict)
{
    return format_text("%s: %s", rp_refusal_name(verdict.code), verdict.objection);
}

const char *battle_try_at(int seat, int64_t sequence, const char *words)
{
    rp_choice choice = battle_choice(words);
    rp_buffer before = {0};
    rp_match_save(battle, &before);
    size_t event_count = events.count;
    rp_verdict verdict = rp_match_choose(battle, seat, sequence, &choice);
    bool is_untouched = events.count == event_count && is_saved_as(&before);
    rp_buffer_free(&before);
    if (!verdict.objection) return "";
    cr_assert(is_untouched, "'%s' was refused, and yet changed the battle", words);
    return describe(verdict);
}

const char *battle_try(int seat, const char *words)
{
    return battle_try_at(seat, battle->tick, words);
}

static void choose(int seat, const char *words)
{
    rp_choice choice = battle_choice(words);
    rp_verdict verdict = rp_match_choose(battle, seat, battle->tick, &choice);
    if (verdict.objection) cr_assert_fail("'%s' was refused as %s", words, describe(verdict));
}

void battle_do(const char *words)
{
    events.count = 0;
    choose(battle->seat_count == 1 ? 0 : actor()->side - 1, words);
}

void battle_wait_for(char name)
{
    while (battle_actor() != name) battle_idle(1);
}

const char *battle_idle(int turns)
{
    const char *names = "";
    for (; turns > 0; turns--) {
        names = format_text("%s%c", names, battle_actor());
        choose(actor()->side - 1, "skill idle");
    }
    return names;
}

const char *battle_forecast(void)
{
    const char *names = "";
    for (char *ids = (char *)battle_seen(RP_NO_SEAT, "turn", "fighter"); *ids;)
        names = format_text("%s%c", names, battle_name_of((int32_t)strtol(ids, &ids, 10)));
    return names;
}

const char *battle_preview(const char *words)
{
    rp_choice choice = battle_choice(words);
    rp_preview preview = {0};
    rp_verdict verdict =
        rp_match_preview(battle, actor()->side - 1, battle->tick, &choice, &preview);
    if (verdict.objection) return describe(verdict);
    const char *names = "";
    RP_EACH (const int32_t, id, &preview) names = format_text("%s%c", names, battle_name_of(*id));
    return names;
}

const char *battle_story(void)
{
    const char *story = "";
    RP_EACH (const rp_event, event, &events) {
        const rp_kind *kind = &rp_battle_schema.events.items[event->kind];
        char names[RP_EVENT_FIELDS_MAX + 1] = "";
        for (size_t i = 0; i < kind->fields.count; i++)
            if (strcmp(kind->fields.items[i].type, "entity") == 0)
                names[strlen(names)] = battle_name_of(event->fields[i]);
        story = format_text("%s%s%s%s%s", story, story[0] ? ", " : "", kind->name,
                            names[0] ? " " : "", names);
    }
    return story;
}

const char *battle_pattern(const char *pattern)
{
    const char *letter = strpbrk(pattern, "ABXYZ");
    if (!letter) return pattern;
    return format_text("%.*s%d%s", (int)(letter - pattern), pattern,
                       rp_fighter_id(battle_fighter(*letter)), battle_pattern(letter + 1));
}

const char *battle_seen(int seat, const char *kind, const char *field)
{
    const rp_kind *kinds = rp_battle_schema.entities.items;
    int32_t wanted = index_of_kind(kinds, rp_battle_schema.entities.count, kind);
    size_t at = 0;
    while (strcmp(kinds[wanted].fields.items[at].name, field) != 0) at++;

    rp_view view = {0};
    rp_battle_mode.view(battle, seat, &view);
    const char *text = "";
    RP_EACH (const rp_entity, entity, &view.entities)
        if (entity->kind == wanted)
            text = format_text("%s%s%d", text, *text ? " " : "", rp_view_fields(&view, entity)[at]);
    rp_view_free(&view);
    return text;
}

int32_t battle_own(int seat, int field)
{
    rp_own own = {0};
    rp_battle_mode.own(battle, seat, &own);
    return own.fields[field];
}

rp_standing battle_standing(int seat)
{
    rp_result result;
    rp_battle_mode.result(battle, &result);
    rp_standing standing = result.standings.items[seat];
    free(result.standings.items);
    return standing;
}

const char *battle_verdict(void)
{
    rp_result result;
    rp_battle_mode.result(battle, &result);
    const char *text = result.ending;
    RP_EACH (const rp_standing, standing, &result.standings)
        text = format_text("%s %s", text, rp_outcome_name(standing->outcome));
    free(result.standings.items);
    return text;
}

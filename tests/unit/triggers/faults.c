#include "tests/support/packs.h"

SUITE(trigger_fault);

static const char base[] =
    "pack: {format: 1, id: test}\n"
    "damage_types: {plain: {}}\n"
    "variables: {n: {}, m: {}}\n"
    "signals: {ping: {}}\n"
    "goods: {xp: {kind: experience}, gold: {kind: currency}, key: {kind: unlock}}\n"
    "bodies: {hero: {health: 9}, giant: {health: 9, radius: 8, height: 16}}\n"
    "pickups: {urn: {}}\n"
    "maps:\n"
    "  field: {width: 20, spawns: [{at: [0, 0, 0]}],\n"
    "          zones: [{id: yard, min: [4, 0, 4], max: [5, 1, 5]}],\n"
    "          boxes: [{min: [8, 0, 0], max: [9, 1, 1], door: gate}]}\n"
    "skills: {poke: {power: 1, damage_type: plain}}\n"
    "fighters: {imp: {hp: 9, speed: 1, basic_attack: poke}}\n"
    "parties: {imps: {fighters: [imp]}}\n"
    "pieces:\n"
    "  hunter: {behaviour: hunter, symbol: H}\n"
    "  crate: {behaviour: block, symbol: $}\n"
    "  mark: {behaviour: marker, symbol: m}\n"
    "  spot: {behaviour: marker}\n"
    "  stairs: {behaviour: exit, symbol: E}\n"
    "rules: {plain: {mode: arena, sides: free_for_all, map: field, body: hero}}\n";

#define EXPECT_FAULT(marked, cause) EXPECT_FAULT_BESIDE(base, marked, cause)

#define ARENA(keys)                                                                                \
    "rules: {a: {mode: arena, sides: free_for_all, map: field, body: hero, " keys "}}"
#define IN_ARENA(triggers) ARENA("triggers: [" triggers "]")
#define IN_BATTLE(triggers)                                                                        \
    "rules: {b: {mode: battle, parties: [imps], enemies: [imps], triggers: [" triggers "]}}"
#define IN_LEVEL(triggers) "levels: {l: {goal: exit, drawing: \"Hm$E\", triggers: [" triggers "]}}"
#define PING "do: [{emit: ping}]"

Test(trigger_fault, names_that_stand_for_nothing)
{
    EXPECT_FAULT(IN_ARENA("{when: enter, zone: ^yart, " PING "}"),
                 "the map 'field' has no zone 'yart'; did you mean 'yard'?");
    EXPECT_FAULT(IN_ARENA("{when: start, do: [{open: ^gat}]}"),
                 "the map 'field' has no door 'gat'");
    EXPECT_FAULT(IN_ARENA("{when: pickup, pickup: ^urn, " PING "}"),
                 "the map 'field' has no 'urn'");
    EXPECT_FAULT(IN_ARENA("{when: death, of: ^imp, " PING "}"), "there is no 'imp' in 'bodies'");
    EXPECT_FAULT(IN_ARENA("{when: start, do: [{add: {^k: 1}}]}"), "there is no 'k' in 'variables'");
    EXPECT_FAULT(IN_ARENA("{when: start, do: [{emit: ^pong}]}"), "there is no 'pong' in 'signals'");
    EXPECT_FAULT(IN_ARENA("{when: cleared, wave: ^2, " PING "}"), "there is no wave 2");
    EXPECT_FAULT(IN_LEVEL("{when: enter, zone: ^spot, " PING "}"), "the drawing has no 'spot'");
    EXPECT_FAULT(IN_LEVEL("{when: enter, zone: ^crate, " PING "}"), "'crate' is not a marker");
    EXPECT_FAULT(ARENA("next: ^nowhere"), "there is no 'nowhere' in 'rules'");
}

Test(trigger_fault, keys_that_do_not_go_together)
{
    EXPECT_FAULT(IN_ARENA("^{when: enter, " PING "}"), "'when: enter' needs 'zone'");
    EXPECT_FAULT(IN_ARENA("^{when: timer, " PING "}"), "'when: timer' needs 'seconds'");
    EXPECT_FAULT(IN_ARENA("{when: start, ^below: 5, " PING "}"),
                 "'below' does not go with 'when: start'");
    EXPECT_FAULT(IN_ARENA("{when: start, do: [{damage: 1, ^heal: 1}]}"),
                 "an effect does one thing");
    EXPECT_FAULT(IN_ARENA("{when: start, do: [^{count: 1}]}"), "an effect needs one of");
    EXPECT_FAULT(IN_ARENA("{when: start, do: [{heal: 1, to: ^killer}]}"),
                 "'when: start' has no killer");
    EXPECT_FAULT(IN_ARENA("{when: start, do: [{give: {gold: 1}, to: ^enemies}]}"),
                 "'give' is for players");
    EXPECT_FAULT(IN_ARENA("{when: win, do: [^{open: gate}]}"), "after a win the match is over");
}

Test(trigger_fault, what_the_mode_cannot_do)
{
    EXPECT_FAULT(IN_ARENA("{when: ^press, " PING "}"),
                 "an arena between players has no 'press' to wait for");
    EXPECT_FAULT(IN_ARENA("{when: start, do: [^{end: win}]}"), "between players, 'end' needs");
    EXPECT_FAULT(IN_ARENA("{when: start, do: [{spawn: ^giant, at: yard}]}"), "");
    EXPECT_FAULT(IN_ARENA("{when: start, costs: {gold: 1}, do: [^{heal: 1}]}"),
                 "whoever came after the start would not pay");
    EXPECT_FAULT(IN_BATTLE("{when: timer, ^seconds: 1, " PING "}"),
                 "in a battle a timer counts 'turns'");
    EXPECT_FAULT(IN_BATTLE("{when: start, do: [^{open: gate}]}"), "a battle has no use for 'open'");
    EXPECT_FAULT(IN_BATTLE("{when: start, do: [^{spawn: imp, count: 50}]}"),
                 "with all that may be spawned, 'imps' would be 51");
    EXPECT_FAULT(IN_LEVEL("{when: cleared, do: [^{spawn: crate}]}"), "in a puzzle, 'spawn' needs");
    EXPECT_FAULT(IN_LEVEL("{when: cleared, has: {key: 1}, do: [^{end: win}]}"),
                 "a level is the same for every character");
    EXPECT_FAULT(ARENA("characters: false, triggers: [{when: start, do: [^{give: {gold: 1}}]}]"),
                 "this rule set ignores characters");
}

Test(trigger_fault, triggers_that_never_fire_or_never_stop)
{
    EXPECT_FAULT(IN_ARENA("{when: change, variable: ^n, " PING "}"),
                 "no trigger here ever changes 'n'");
    EXPECT_FAULT(IN_ARENA("{when: start, if: {^n: {at_least: 2, at_most: 1}}, " PING "}"),
                 "'at_least' is more than 'at_most'");
    EXPECT_FAULT(IN_ARENA("^{when: change, variable: n, do: [{add: {n: 1}}]}"),
                 "this trigger sets itself off without end");
    EXPECT_CONTAINS(
        faults_beside(base, IN_ARENA("{when: change, variable: n, do: [{add: {m: 1}}]},"
                                     "{when: change, variable: m, do: [{add: {n: 1}}]}")),
        "sets itself off without end");
    EXPECT_FAULT("levels: {l: {goal: ^trigger, drawing: H.}}", "");
}

Test(trigger_fault, characters_that_make_no_sense)
{
    EXPECT_FAULT("goods: {^hat: {kind: equipment}}", "equipment needs a 'slot'");
    EXPECT_FAULT("goods: {hat: {kind: item, ^slot: head}}", "'slot' needs 'kind: equipment'");
    EXPECT_FAULT("goods: {hat: {kind: unlock, start: ^2}}", "'start' is more than 'max'");
    EXPECT_FAULT("goods: {^level: {kind: item}}", "in 'requires', 'level' is the experience level");
    EXPECT_FAULT("experience_levels: {a: {experience: ^5}}", "the first level is where");
    EXPECT_FAULT("experience_levels: {a: {}, b: {experience: 5}, c: {experience: ^5}}",
                 "each level needs more 'experience' than 'b'");
    EXPECT_FAULT(ARENA("requires: {level: ^2}"), "nobody can reach level 2");
    EXPECT_FAULT("drop_tables: {^dust: {}}", "a drop table needs 'always' or 'one_of'");
    EXPECT_FAULT("shop: {keys: {costs: {gold: 1}, gives: {key: ^2}}}", "nobody could buy this");
    EXPECT_FAULT("shop: {mint: {costs: {gold: 1}, gives: {gold: ^2}}}",
                 "this offer both costs and");
}

Test(trigger_fault, a_zone_that_lies_beside_a_plane_could_never_be_entered)
{
    EXPECT_FAULT("maps: {strip: {width: 9, plane: true, spawns: [{at: [0, 0, 0]}],"
                 " zones: [^{id: aside, min: [0, 0, 1], max: [1, 1, 2]}]}}",
                 "this map is a plane, so a zone must reach z = 0");
}

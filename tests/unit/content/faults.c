#include "tests/support/arena.h"
#include "tests/support/packs.h"

SUITE(fault);

static const char *report_on(const char *yaml)
{
    return faults_beside(arena_base_pack, yaml);
}

#define EXPECT_FAULT(marked, cause) EXPECT_FAULT_BESIDE(arena_base_pack, marked, cause)

#define AXE(keys) "weapons:\n  axe: {attack_time: 1, damage_type: slash, " keys "}"
#define ELF(keys) "bodies:\n  elf: {health: 1, " keys "}"
#define PIT(keys) "maps:\n  pit: {width: 10, " keys "}"
#define DUEL(keys) "rules:\n  duel: {mode: arena, body: hero, " keys "}"
#define SPAWN "spawns: [{at: [0, 0, 0]}], "

Test(fault, broken_syntax)
{
    EXPECT_FAULT("weapons:\n  axe:\n^\tdamage: 1", "a tab cannot indent YAML");
    EXPECT_FAULT("damage_types:\n  ice: {name: Ice\n^", "did not find expected ',' or '}'");
    EXPECT_FAULT("damage_types:\n  ice:\n    name: Ice^: cold", "mapping values are not allowed");
    EXPECT_FAULT("# caf^\xe9\n", "this is not UTF-8 text");
    EXPECT_FAULT("# \u00e9\u00e9^\x01\n", "control characters are not allowed");
    EXPECT_FAULT("weapons: {}\n---\n^bodies: {}", "a second document begins here");
    EXPECT_FAULT("damage_types: {ice: &a {}, mud: ^*a}", "aliases (*a) are not supported");
    EXPECT_FAULT("damage_types: {ice: {name: ^\"a\\0b\"}}", "text cannot hold a NUL");
    EXPECT_FAULT("^- weapons", "a pack's file must be a map of sections");
}

Test(fault, what_has_no_place_in_a_pack)
{
    EXPECT_FAULT("^monsters: {}", "a pack has no section 'monsters'; its sections are pack, ");
    EXPECT_FAULT("^format: 1\nrules: duel\nseats: [{name: hero}]", "this is a scenario");
}

Test(fault, an_unknown_name_with_the_nearest_that_is_known)
{
    EXPECT_FAULT("^wepons: {}", "a pack has no section 'wepons'; did you mean 'weapons'?");
    EXPECT_FAULT(AXE("damage: 1, ^raech: 2"), "a weapon has no key 'raech'; did you mean 'reach'?");
    EXPECT_FAULT(ELF("weapons: [^swrod]"),
                 "there is no 'swrod' in 'weapons'; did you mean 'sword'?");
    EXPECT_FAULT(ELF("resistances: {^poison: 5}"), "there is no 'poison' in 'damage_types'\n");
    EXPECT_FAULT(DUEL("map: field, sides: ^solo"),
                 "'sides' must be one of free_for_all, teams, coop");
    EXPECT_FAULT("rules: {duel: {mode: ^chess}}", "'mode' must be one of arena");
}

Test(fault, an_unknown_name_with_none_near_it_says_what_there_is)
{
    EXPECT_FAULT("damage_types: {ice: {^colour: blue}}",
                 "a damage type has no key 'colour'; its keys are name, meta\n");
    EXPECT_FAULT(ELF("weapons: [^field]"), "there is no 'field' in 'weapons', only in 'maps'\n");
}

Test(fault, a_colon_without_a_space_is_explained)
{
    EXPECT_FAULT(ELF("^speed:5"), "'speed:5' needs a space after its colon");
}

Test(fault, something_missing)
{
    EXPECT_FAULT("bodies:\n  ^elf: {speed: 1}", "a body needs 'health'");
    EXPECT_FAULT("rules:\n  ^duel: {map: field}", "a rule set needs 'mode'");
    EXPECT_TEXT(faults_of(""),
                "pack.yaml:1:1: one file needs 'pack: {format: 1, id: NAME}'\n"
                "pack.yaml:1:1: the pack has no 'rules', so there is nothing to play\n");
}

Test(fault, something_given_twice)
{
    EXPECT_FAULT(AXE("damage: 1,\n    ^damage: 2"),
                 "'damage' is given twice; the first is on line 2");
    EXPECT_FAULT("damage_types: {^fire: {}}",
                 "'fire' is already in 'damage_types', at base.yaml:2");
    EXPECT_FAULT("^pack: {format: 1, id: other}", "'pack' is already in base.yaml");
}

Test(fault, a_value_of_the_wrong_kind)
{
    EXPECT_FAULT(AXE("damage: ^lots"), "'damage' must be a number, not 'lots'");
    EXPECT_FAULT(AXE("damage: ^1.5"), "'damage' must be a whole number, not 1.5");
    EXPECT_FAULT(AXE("^damage: [1]"), "'damage' must be a number, but is a list");
    EXPECT_FAULT(ELF("speed: ^nan"), "'speed' must be a number");
    EXPECT_FAULT(ELF("speed: ^.inf"), "'speed' must be a number");
    EXPECT_FAULT(ELF("speed: ^0x10"), "'speed' must be a number");
    EXPECT_FAULT(ELF("speed: ^1e999"), "'speed' must be from 0 to 100 metres a second");
    EXPECT_FAULT(ELF("weapons: ^sword"), "'weapons' must be a list, not 'sword'");
    EXPECT_FAULT(ELF("meta: ^tall"), "'meta' must be a map");
    EXPECT_FAULT(PIT(SPAWN "plane: ^flat"), "'plane' must be true or false");
    EXPECT_FAULT(PIT("spawns: [{^at: [0, 0]}]"), "'at' must be [x, y, z], but has 2 numbers");
    EXPECT_FAULT("damage_types: {^ice cold: {}}", "an id is up to 64 bytes of letters");
}

Test(fault, a_decimal_comma_is_explained)
{
    EXPECT_FAULT("bodies:\n  elf:\n    health: 1\n    speed: ^1,5",
                 "'speed' must be a number, not '1,5'; write decimals with a point");
    EXPECT_FAULT(ELF("speed: 1,^5"), "'5' stands alone after a comma; write decimals with a point");
}

Test(fault, values_that_do_not_fit_together)
{
    EXPECT_FAULT("weapons: {^axe: {attack_time: 1, damage_type: slash}}",
                 "a weapon needs 'damage'");
    EXPECT_FAULT(AXE("damage: 1, stun: ^1"), "'stun' comes with a push");
    EXPECT_FAULT(AXE("damage: 1, min_range: ^5, max_range: 2"), "'min_range' is more than");
    EXPECT_FAULT(ELF("radius: 1, height: ^1.9"), "a body is a capsule");
    EXPECT_FAULT(ELF("weapons: [sword, sword], slots: ^1"), "'slots' is less than the 2 weapons");
}

Test(fault, a_map_that_cannot_be_played)
{
    EXPECT_FAULT(PIT(SPAWN "boxes: [{min: [2, 0, 2], ^max: [3, 0, 3]}]"), "each of x, y and z");
    EXPECT_FAULT(PIT("spawns: [{^at: [6, 0, 0]}]"),
                 "this point is inside a box or outside the map");
    EXPECT_FAULT(PIT("spawns: [{^at: [0, 0, 0]}], boxes: [{min: [-1, 0, -1], max: [1, 1, 1]}]"),
                 "this point is inside a box");
    EXPECT_FAULT(PIT("plane: true, spawns: [{^at: [0, 0, 1]}]"), "this map is a plane");
    EXPECT_FAULT(PIT("spawns: [{at: [0, 0, 0], team: 1}]") "\n" DUEL("sides: teams, map: ^pit"),
                 "the map 'pit' has no spawn for team 2");
    EXPECT_FAULT(PIT("spawns: [{at: [4.9, 0, 0]}]") "\nrules: {duel: {mode: arena, sides: teams, "
                                                    "map: pit, body: ^hero}}",
                 "'hero' does not fit at the spawn [4.9, 0, 0] of the map 'pit'");
}

Test(fault, a_rule_set_that_cannot_be_played)
{
    EXPECT_FAULT(DUEL("map: field, sides: teams, min_players: ^9"), "'min_players' is more than");
    EXPECT_FAULT(DUEL("map: field, sides: teams, ^lives: 3"), "'lives' needs 'sides: coop'");
    EXPECT_FAULT(DUEL("map: field, sides: coop, goal: ^none"), "a co-op rule set needs a 'goal'");
    EXPECT_FAULT(DUEL("map: field, sides: coop, goal: ^waves"), "this goal needs 'waves'");
    EXPECT_FAULT(DUEL("map: field, sides: coop, goal: ^exit"), "the map 'field' has no 'exit'");
    EXPECT_FAULT(DUEL("map: field, sides: coop, goal: boss, boss: ^grunt"),
                 "the boss 'grunt' is in neither 'npcs' nor 'waves'");
}

Test(fault, a_later_format_asks_for_a_newer_program)
{
    EXPECT_CONTAINS(faults_of(merge_yaml(arena_base_pack, "pack: {format: 2}")),
                    "format 2 needs a newer Riposte");
}

Test(fault, what_refers_to_a_faulty_entry_is_not_blamed_too)
{
    EXPECT_FAULT(AXE("damage: ^-1") "\n" ELF("weapons: [axe]"), "'damage' must be from 0");
    EXPECT_FAULT("^wepons: {axe: {}}\n" ELF("weapons: [axe]"), "a pack has no section");
}

Test(fault, columns_count_characters_and_lines_count_alike_with_crlf)
{
    EXPECT_FAULT("bodies:\r\n  elf: {name: \u5263\u58eb, health: ^0}\r\n",
                 "'health' must be from 1");
}

Test(fault, all_are_reported_at_once_in_order_of_file_and_place)
{
    const rp_file files[] = {
        {"c.yaml", rp_bytes_of_text("weapons: [")},
        {"b.yaml", rp_bytes_of_text(ELF("speed: x, jump: -1") "\n" AXE("damage: y"))},
        {"a.yaml", rp_bytes_of_text("pickups: {egg: {health: 1, radios: 0.5}}")},
        {"base.yaml", rp_bytes_of_text(arena_base_pack)},
    };
    EXPECT_CONTAINS(faults_of_files(&(rp_files)RP_SLICE_OF(files)),
                    "a.yaml:1:28: a pickup has no key 'radios'; did you mean 'radius'?\n"
                    "b.yaml:2:27: 'speed' must be a number, not 'x'\n"
                    "b.yaml:2:36: 'jump' must be from 0 to 100 metres, not -1\n"
                    "b.yaml:4:53: 'damage' must be a number, not 'y'\n"
                    "c.yaml:2:1: did not find expected node content");
}

Test(fault, a_flood_of_them_ends_with_a_count_of_the_rest)
{
    const char *boxes = repeat_text("{min: [1, 1, 1]}, ", RP_FAULTS_MAX + 50);
    EXPECT_CONTAINS(report_on(format_text(PIT(SPAWN "boxes: [%s]"), boxes)), "\nand 50 more\n");
}

Test(fault, text_from_the_file_cannot_steer_the_terminal)
{
    EXPECT_FAULT(ELF("speed: ^\"\\e[2J\\n\""), "'speed' must be a number, not '\\x1b[2J\\n'");
}

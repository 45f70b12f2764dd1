#include "tests/support/packs.h"
#include "tests/unit/battle/stage.h"

SUITE(battle_fault);

#define EXPECT_FAULT(marked, cause) EXPECT_FAULT_BESIDE(battle_base_pack, marked, cause)

#define HEX(keys) "statuses: {hex: {turns: 1, " keys "}}"
#define ZAP(keys) "skills: {zap: {power: 5, damage_type: fire, " keys "}}"
#define ELF(keys) "fighters: {elf: {hp: 5, basic_attack: poke, " keys "}}"
#define DUEL(keys) "rules: {duel: {mode: battle, parties: [left], " keys "}}"

Test(battle_fault, a_status_that_lacks_a_key_or_has_one_that_would_do_nothing)
{
    EXPECT_FAULT("statuses: {^hex: {effect: stun}}", "a status needs 'turns'");
    EXPECT_FAULT("statuses: {^hex: {turns: 1, effect: regeneration}}",
                 "poison or regeneration needs 'hp_percent'");
    EXPECT_FAULT("statuses: {^hex: {turns: 1, effect: poison, hp_percent: 5}}",
                 "poison needs 'damage_type'");
    EXPECT_FAULT(HEX("^hp_percent: 5"), "'hp_percent' is only for poison or regeneration");
    EXPECT_FAULT(HEX("effect: ^poisn"), "'effect' must be one of");
}

Test(battle_fault, a_skill_that_contradicts_itself)
{
    EXPECT_FAULT("skills: {^zap: {power: 5}}", "'effect: damage' needs 'damage_type'");
    EXPECT_FAULT("items: {^tea: {effect: heal}}", "an effect other than 'status' needs 'power'");
    EXPECT_FAULT("skills: {zap: {effect: ^status}}", "'effect: status' needs 'gives' or 'cures'");
    EXPECT_FAULT(ZAP("hits: 3, max_hits: ^2"), "'max_hits' is less than 'hits'");
    EXPECT_FAULT(ZAP("target: ^fallen_ally"), "'effect: revive' and 'target: fallen_ally' go");
    EXPECT_FAULT("items: {tea: {effect: revive, power: ^101}}", "the 'power' of reviving is a");
    EXPECT_FAULT("items: {tea: {effect: heal, power: 1, ^sp_cost: 1}}",
                 "an item has no key 'sp_cost'");
}

Test(battle_fault, a_negative_or_absurd_number)
{
    EXPECT_FAULT(ZAP("sp_cost: ^-1"), "'sp_cost' must be");
    EXPECT_FAULT(ZAP("hits: ^17"), "'hits' must be");
    EXPECT_FAULT(ZAP("gives: [{status: stun, chance: ^150}]"), "'chance' must be");
    EXPECT_FAULT(ELF("speed: ^0"), "'speed' must be");
    EXPECT_FAULT(ELF("defence: ^0"), "'defence' must be");
    EXPECT_FAULT(ELF("attack: ^1.5"), "'attack' must be");
    EXPECT_FAULT(DUEL("max_turns: ^0"), "'max_turns' must be");
}

Test(battle_fault, a_name_that_is_not_known)
{
    EXPECT_FAULT(ZAP("^acuracy: 5"), "a skill has no key 'acuracy'; did you mean 'accuracy'?");
    EXPECT_FAULT(ZAP("cures: [^poisn]"),
                 "there is no 'poisn' in 'statuses'; did you mean 'poison'?");
    EXPECT_FAULT(ELF("skills: [^potion]"), "there is no 'potion' in 'skills'");
    EXPECT_FAULT(ELF("ai: [{unless: [^mirrored]}]"), "there is no 'mirrored' in 'statuses'");
    EXPECT_FAULT(ELF("ai: [{skill: ^mve}]"), "there is no 'mve' in 'skills'");
    EXPECT_FAULT(DUEL("enemies: [^rigth]"), "there is no 'rigth' in 'parties'");
}

Test(battle_fault, what_uses_a_faulty_entry_is_not_blamed)
{
    EXPECT_FAULT("{" ZAP("rank: ^-1") ", fighters: {elf: {hp: 5, basic_attack: zap, "
                                      "skills: [zap, zap]}}}",
                 "'rank' must be");
}

Test(battle_fault, a_fighter_that_could_be_left_with_nothing_to_do)
{
    EXPECT_FAULT("fighters: {elf: {hp: 5, basic_attack: ^idle}}",
                 "a basic attack must always be possible");
    EXPECT_FAULT("{" ZAP("sp_cost: 1") ", fighters: {elf: {hp: 5, basic_attack: ^zap}}}",
                 "a basic attack must always be possible");
}

Test(battle_fault, a_tactic_that_could_never_be_used)
{
    EXPECT_FAULT(ELF("ai: [{skill: ^move}]"), "'move' is not among this fighter's 'skills'");
    EXPECT_FAULT(ELF("ai: [^{action: skill}]"), "a tactic names one 'skill', one 'item', or");
    EXPECT_FAULT(ELF("ai: [^{action: guard, item: potion}]"), "a tactic names one 'skill'");
    EXPECT_FAULT(ELF("ai: [{hp_below: 30, hp_above: ^30}]"), "'hp_above' is not less than");
}

Test(battle_fault, a_list_with_something_twice_or_of_the_wrong_length)
{
    EXPECT_FAULT(ELF("skills: [move, ^move]"), "'move' is listed twice");
    EXPECT_FAULT("parties: {p: {fighters: [A], items: [{item: ether}, ^{item: ether}]}}",
                 "'ether' is listed twice; give it a 'count'");
    EXPECT_FAULT("parties: {p: {^fighters: []}}", "'fighters' ");
    EXPECT_FAULT("parties: {p: {^fighters: [A, A, A, A, A, A, A]}}", "'fighters' ");
}

Test(battle_fault, a_rule_set_for_the_wrong_number_of_players)
{
    EXPECT_FAULT(DUEL("max_players: ^4"), "a battle without 'enemies' has 2 players");
    EXPECT_FAULT(DUEL("enemies: [right], min_players: ^2"),
                 "a battle with 'enemies' has 1 player,");
    EXPECT_FAULT(DUEL("practice: ^true"), "practice is against the AI, so it needs 'enemies'");
}

#include "server/game/puzzle/setup.h"

#include "server/game/puzzle/schema.h"

static const rp_puzzle_level *find_level(const rp_puzzle_rules *rules, int32_t index)
{
    RP_EACH (const rp_puzzle_level *const, level, &rules->levels)
        if ((*level)->entry.index == index) return *level;
    return NULL;
}

static int32_t count_levels_for(const rp_puzzle_rules *rules, int32_t hunters)
{
    int32_t count = 0;
    RP_EACH (const rp_puzzle_level *const, level, &rules->levels)
        count += rp_puzzle_seats_fit(*level, hunters);
    return count;
}

/* Left open, it is the fewest that the rules and a picked level allow. */
static int32_t hunters_of(const rp_puzzle_rules *rules, const rp_picks *setup)
{
    if (setup->fields[RP_PUZZLE_SETUP_HUNTERS] != RP_UNPICKED)
        return setup->fields[RP_PUZZLE_SETUP_HUNTERS];
    const rp_puzzle_level *level = find_level(rules, setup->fields[RP_PUZZLE_SETUP_LEVEL]);
    return RP_MAX(rules->base.players_min, level ? level->hunters_min : 1);
}

rp_verdict rp_puzzle_check_setup(const rp_rules *rules, const rp_picks *setup)
{
    const rp_puzzle_rules *puzzle_rules = (const rp_puzzle_rules *)rules;
    int32_t index = setup->fields[RP_PUZZLE_SETUP_LEVEL];
    const rp_puzzle_level *level = find_level(puzzle_rules, index);
    int32_t hunters = hunters_of(puzzle_rules, setup);
    if (index != RP_UNPICKED && !level)
        return RP_OBJECTION(RP_ILLEGAL_CHOICE, "that level is not in this rule set");
    if (hunters < rules->players_min || hunters > rules->players_max)
        return RP_OBJECTION(RP_ILLEGAL_CHOICE, "this rule set is not for that number of hunters");
    if (level && !rp_puzzle_seats_fit(level, hunters))
        return RP_OBJECTION(RP_ILLEGAL_CHOICE, "that level is not for that number of hunters");
    if (count_levels_for(puzzle_rules, hunters) == 0)
        return RP_OBJECTION(RP_ILLEGAL_CHOICE, "no level is for that number of hunters");
    return RP_ACCEPTED;
}

void rp_puzzle_settle_setup(const rp_puzzle_rules *rules, const rp_seed *seed, rp_picks *setup)
{
    int32_t *fields = setup->fields;
    int32_t hunters = fields[RP_PUZZLE_SETUP_HUNTERS] = hunters_of(rules, setup);
    if (fields[RP_PUZZLE_SETUP_DIFFICULTY] == RP_UNPICKED)
        fields[RP_PUZZLE_SETUP_DIFFICULTY] = RP_PUZZLE_NORMAL;
    if (fields[RP_PUZZLE_SETUP_LEVEL] != RP_UNPICKED) return;

    rp_random random = {.seed = *seed};
    int32_t to_pass = rp_random_between(&random, 0, count_levels_for(rules, hunters) - 1);
    RP_EACH (const rp_puzzle_level *const, level, &rules->levels)
        if (rp_puzzle_seats_fit(*level, hunters) && to_pass-- == 0)
            fields[RP_PUZZLE_SETUP_LEVEL] = (*level)->entry.index;
}

void rp_puzzle_list_setups(const rp_rules *rules, rp_setups *setups)
{
    RP_EACH (const rp_puzzle_level *const, level, &((const rp_puzzle_rules *)rules)->levels) {
        for (int32_t hunters = rules->players_min; hunters <= rules->players_max; hunters++) {
            if (!rp_puzzle_seats_fit(*level, hunters)) continue;
            for (int32_t difficulty = 0; difficulty < RP_PUZZLE_DIFFICULTIES; difficulty++) {
                rp_picks *setup = RP_LIST_ADD(setups);
                *setup = rp_no_picks;
                setup->fields[RP_PUZZLE_SETUP_LEVEL] = (*level)->entry.index;
                setup->fields[RP_PUZZLE_SETUP_DIFFICULTY] = difficulty;
                setup->fields[RP_PUZZLE_SETUP_HUNTERS] = hunters;
            }
        }
    }
}

bool rp_puzzle_next_setup(const rp_rules *rules, rp_picks *setup)
{
    const rp_puzzle_rules *puzzle_rules = (const rp_puzzle_rules *)rules;
    if (!puzzle_rules->is_in_order) return false;
    int32_t hunters = hunters_of(puzzle_rules, setup);
    int32_t *index = &setup->fields[RP_PUZZLE_SETUP_LEVEL];
    bool is_past_it = *index == RP_UNPICKED;
    RP_EACH (const rp_puzzle_level *const, level, &puzzle_rules->levels) {
        if (is_past_it && rp_puzzle_seats_fit(*level, hunters)) {
            *index = (*level)->entry.index;
            return true;
        }
        is_past_it |= (*level)->entry.index == *index;
    }
    return false;
}

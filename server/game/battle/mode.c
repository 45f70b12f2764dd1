/* Making a battle, and seating its players. */
#include "server/game/battle/choices.h"
#include "server/game/battle/fighters.h"
#include "server/game/battle/order.h"
#include "server/game/battle/save.h"
#include "server/game/battle/triggers.h"
#include "server/game/battle/turns.h"
#include "server/game/battle/view.h"

static const rp_party *find_party(const rp_parties *parties, int32_t index)
{
    RP_EACH (const rp_party *const, party, parties)
        if ((*party)->entry.index == index) return *party;
    return NULL;
}

static rp_verdict check_party(const rp_parties *parties, int32_t index, const char *objection)
{
    return index == RP_UNPICKED || find_party(parties, index)
               ? RP_ACCEPTED
               : RP_OBJECTION(RP_BAD_FIELD, objection);
}

static rp_verdict check_setup(const rp_rules *rules, const rp_picks *setup)
{
    return check_party(&((const rp_battle_rules *)rules)->enemies,
                       setup->fields[RP_BATTLE_SETUP_ENEMIES],
                       "those are not among this rule set's enemies");
}

static rp_verdict check_loadout(const rp_rules *rules, const rp_picks *loadout)
{
    return check_party(&((const rp_battle_rules *)rules)->parties,
                       loadout->fields[RP_BATTLE_LOADOUT_PARTY],
                       "that is not among this rule set's parties");
}

static const rp_party *pick_party(rp_battle *battle, const rp_parties *parties, int32_t index)
{
    if (index != RP_UNPICKED) return find_party(parties, index);
    return parties->items[rp_random_between(&battle->world.random, 0, (int32_t)parties->count - 1)];
}

static rp_match *create(const rp_match *base, const rp_seed *seed)
{
    rp_battle *battle = rp_alloc(sizeof *battle);
    battle->match = *base;
    battle->rules = (const rp_battle_rules *)base->rules;
    battle->statuses = rp_catalog_section(base->rules->catalog, "statuses");
    battle->pace_statuses = rp_order_pace_statuses(battle);
    battle->world.random.seed = *seed;
    battle->world.actor = RP_NO_ACTOR;
    if (battle->rules->enemies.count > 0) {
        int32_t *enemies = &battle->match.setup.fields[RP_BATTLE_SETUP_ENEMIES];
        battle->sides[1].party = pick_party(battle, &battle->rules->enemies, *enemies);
        *enemies = battle->sides[1].party->entry.index;
    }
    rp_script_open(&battle->match, seed, NULL, &battle->moves);
    return &battle->match;
}

static void destroy(rp_match *match)
{
    rp_battle *battle = (rp_battle *)match;
    for (int32_t i = 0; i < battle->fighter_count; i++) rp_past_free(&battle->fighters[i].past);
    rp_past_free(&battle->world_past);
    for (int side = 0; side < RP_BATTLE_SIDES; side++) free(battle->sides[side].retinue);
    free(battle);
}

static bool admits(const rp_match *match, int64_t account)
{
    (void)account;
    return match->stage == RP_STAGE_WAITING;
}

static int64_t occupant(const rp_match *match, int seat)
{
    return ((const rp_battle *)match)->sides[seat].account;
}

static void take_seat(rp_match *match, int seat, int64_t account, const rp_picks *loadout)
{
    rp_battle *battle = (rp_battle *)match;
    battle->sides[seat] = (rp_battle_side){
        .party =
            pick_party(battle, &battle->rules->parties, loadout->fields[RP_BATTLE_LOADOUT_PARTY]),
        .account = account,
    };
    if (battle->sides[0].party && battle->sides[1].party) rp_match_wait(match, 0);
}

static void leave(rp_match *match, int seat)
{
    rp_battle *battle = (rp_battle *)match;
    if (match->stage == RP_STAGE_WAITING) battle->sides[seat] = (rp_battle_side){0};
    if (match->stage != RP_STAGE_PLAYING) return;
    battle->sides[seat].has_left = true;
    if (match->seat_count > 1)
        rp_battle_concede(battle, seat + 1);
    else
        rp_battle_end(battle, RP_BATTLE_EMPTY, RP_NO_SIDE);
}

static const rp_deed deeds[] = {{"cast", "fighter"}, {"result", "source", "amount", "hp"}};

const rp_mode rp_battle_mode = {
    .name = "battle",
    .version = 1,
    .schema = &rp_battle_schema,
    .has_private_views = true,
    .deeds = RP_SLICE_OF(deeds),
    .check_setup = check_setup,
    .check_loadout = check_loadout,
    .create = create,
    .destroy = destroy,
    .admits = admits,
    .occupant = occupant,
    .seat = take_seat,
    .leave = leave,
    .choose = rp_battle_choose,
    .preview = rp_battle_preview,
    .step = rp_battle_step,
    .view = rp_battle_view,
    .own = rp_battle_own,
    .archive = rp_battle_archive,
    .result = rp_battle_result,
    .enact = rp_battle_enact,
    .react = rp_battle_react,
};

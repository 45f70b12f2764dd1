#include "server/game/battle/retinue.h"

#include "server/game/common/purse.h"

enum { HP_MAX = 1000000 };

struct rp_retinue {
    rp_party party;
    const rp_purse *purse;
    const rp_fighter_type *members[RP_PARTY_FIGHTERS_MAX];
    rp_fighter_type types[RP_PARTY_FIGHTERS_MAX];
    const rp_skill *skills[RP_PARTY_FIGHTERS_MAX][RP_FIGHTER_SKILLS_MAX];
    struct {
        const rp_skill *skills[RP_FIGHTER_SKILLS_MAX];
        size_t count;
    } locked[RP_PARTY_FIGHTERS_MAX];
    rp_stock stock[RP_PARTY_ITEMS_MAX];
    const rp_entry *goods[RP_PARTY_ITEMS_MAX]; /* that add to each; or NULL */
};

static void train(rp_retinue *retinue, size_t place, const rp_fighter_type *recruit)
{
    const rp_character *character = retinue->purse->character;
    const rp_bonus *bonus = &character->bonus;
    rp_fighter_type *type = &retinue->types[place];
    rp_attributes *attributes = &type->attributes;
    *type = *recruit;
    type->hp = rp_raised_by(type->hp, bonus->health, HP_MAX);
    attributes->attack = rp_raised_by(attributes->attack, bonus->damage, RP_ATTRIBUTE_MAX);
    attributes->magic = rp_raised_by(attributes->magic, bonus->damage, RP_ATTRIBUTE_MAX);
    attributes->defence = rp_raised_by(attributes->defence, bonus->defence, RP_ATTRIBUTE_MAX);

    type->skills.items = retinue->skills[place];
    type->skills.count = 0;
    RP_EACH (const rp_skill *const, skill, &recruit->skills) {
        if (rp_character_may_use(character, *skill))
            retinue->skills[place][type->skills.count++] = *skill;
        else
            retinue->locked[place].skills[retinue->locked[place].count++] = *skill;
    }
    retinue->members[place] = type;
}

static void pack_item(rp_retinue *retinue, const rp_goods *goods)
{
    const rp_skill *item = (const rp_skill *)goods->battle_item;
    size_t slot = 0;
    while (slot < retinue->party.items.count && retinue->stock[slot].item != item) slot++;
    if (slot == RP_PARTY_ITEMS_MAX) return;
    if (slot == retinue->party.items.count) retinue->party.items.count++;
    retinue->stock[slot].item = item;
    retinue->goods[slot] = &goods->entry;
}

void rp_retinue_muster(const rp_battle *battle, rp_battle_side *side)
{
    const rp_character *character = rp_character_of_account(battle->match.script, side->account);
    if (!character) return;
    const rp_party *party = side->party;
    rp_retinue *retinue = side->retinue = rp_alloc(sizeof *retinue);
    retinue->purse = rp_purse_of_account(battle->match.script, side->account);
    retinue->party = (rp_party){party->entry,
                                {retinue->members, party->fighters.count},
                                {retinue->stock, party->items.count}};
    for (size_t i = 0; i < party->fighters.count; i++) train(retinue, i, party->fighters.items[i]);
    for (size_t i = 0; i < party->items.count; i++) retinue->stock[i] = party->items.items[i];
    for (size_t i = 0; i < character->goods->entries.count; i++) {
        const rp_goods *goods = rp_character_goods(character, i);
        if (goods->battle_item && character->possessions[i].count > 0 &&
            rp_character_may_use(character, goods))
            pack_item(retinue, goods);
    }
    side->party = &retinue->party;
}

const rp_skill *rp_fighter_locked_skill(const rp_battle *battle, const rp_fighter *fighter,
                                        size_t index)
{
    const rp_retinue *retinue = battle->sides[fighter->side - 1].retinue;
    for (size_t place = 0; retinue && place < retinue->party.fighters.count; place++)
        if (fighter->type == &retinue->types[place] && index < retinue->locked[place].count)
            return retinue->locked[place].skills[index];
    return NULL;
}

int32_t rp_side_stock(const rp_battle *battle, int32_t side, size_t slot)
{
    const rp_retinue *retinue = battle->sides[side - 1].retinue;
    int32_t count = battle->world.stock[side - 1][slot];
    if (!retinue || !retinue->goods[slot]) return count;
    return count + rp_purse_count(battle->match.script, retinue->purse, retinue->goods[slot]);
}

void rp_side_use_up(rp_battle *battle, int32_t side, size_t slot)
{
    const rp_retinue *retinue = battle->sides[side - 1].retinue;
    if (battle->world.stock[side - 1][slot] > 0)
        battle->world.stock[side - 1][slot]--;
    else
        rp_purse_take(battle->match.script, retinue->purse, (rp_amount){retinue->goods[slot], 1});
}

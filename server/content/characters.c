/* The format of goods, experience levels, drop tables and the shop. */
#include "server/content/characters.h"

#include "proto/requests.h"
#include "server/content/loader.h"

enum { DROPS_MAX = 256, ROLLS_MAX = 100 };

#define BONUS(key, help)                                                                           \
    RP_KEY(#key, rp_bonus, key, help), RP_NUMBER(rp_percent, RP_BONUS_MIN, RP_BONUS_MAX)

static const rp_property bonus_properties[] = {
    {BONUS(health, "More health, or HP.")},
    {BONUS(damage, "More damage in the arena; more attack and magic in battle.")},
    {BONUS(defence, "At 100, half the damage is taken.")},
};

static const rp_record bonus_record = {"a bonus", sizeof(rp_bonus), NULL,
                                       RP_SLICE_OF(bonus_properties), NULL};

/* Goods */

static const char *const kind_names[] = {[RP_GOODS_ITEM] = "item",
                                         [RP_GOODS_EQUIPMENT] = "equipment",
                                         [RP_GOODS_CURRENCY] = "currency",
                                         [RP_GOODS_UNLOCK] = "unlock",
                                         [RP_GOODS_EXPERIENCE] = "experience",
                                         NULL};

static void check_keys_apply(rp_loader *loader, rp_node *node, const rp_goods *goods)
{
    static const struct {
        const char *name;
        rp_goods_kind kind;
    } keys[] = {{"slot", RP_GOODS_EQUIPMENT},
                {"bonus", RP_GOODS_EQUIPMENT},
                {"weapon", RP_GOODS_EQUIPMENT},
                {"battle_item", RP_GOODS_ITEM}};
    for (size_t i = 0; i < RP_COUNT(keys); i++)
        if (rp_node_get(node, keys[i].name) && goods->kind != keys[i].kind)
            RP_FAULT(loader, rp_node_get(node, keys[i].name)->key, "'%s' needs 'kind: %s'",
                     keys[i].name, kind_names[keys[i].kind]);
    if (goods->kind == RP_GOODS_EQUIPMENT && !goods->slot[0] && rp_key_is_sound(node, "slot"))
        RP_FAULT(loader, node, "equipment needs a 'slot', such as 'armour'");
}

static void check_against_earlier(rp_loader *loader, rp_node *node, const rp_goods *goods)
{
    for (int32_t i = 0; i < goods->entry.index; i++) {
        const rp_goods *other = rp_catalog_at(loader->catalog, "goods", i);
        if (goods->kind == RP_GOODS_EXPERIENCE && other->kind == RP_GOODS_EXPERIENCE)
            RP_FAULT(loader, rp_node_about(node, "kind"), "'%s' is the experience already",
                     other->entry.id);
        if (goods->battle_item && goods->battle_item == other->battle_item)
            RP_FAULT(loader, rp_node_about(node, "battle_item"), "'%s' is that item already",
                     other->entry.id);
    }
}

static void finish_goods(rp_loader *loader, rp_node *node, void *record)
{
    rp_goods *goods = record;
    if (strcmp(goods->entry.id, "level") == 0)
        RP_FAULT(loader, node->key,
                 "in 'requires', 'level' is the experience level, so it cannot be an id here");
    if (!rp_node_get(node, "kind") || !rp_key_is_sound(node, "kind")) return;
    if (goods->kind == RP_GOODS_UNLOCK && !rp_node_get(node, "max")) goods->most = 1;
    if (goods->start > goods->most)
        RP_FAULT(loader, rp_node_about(node, "start"), "'start' is more than 'max', which is %d",
                 goods->most);
    check_keys_apply(loader, node, goods);
    check_against_earlier(loader, node, goods);
}

#define GOODS(key, member, help) RP_KEY(key, rp_goods, member, help)

static const rp_property goods_properties[] = {
    {GOODS("kind", kind, "What it is to a character."), RP_CHOICE(kind_names), .required = true},
    {GOODS("start", start, "How many a character begins with. Equipment is then worn."),
     RP_NUMBER(rp_whole, 0, RP_GOODS_COUNT_MAX)},
    {GOODS("max", most, "The most that a character can have; for an unlock, 1 by default."),
     RP_NUMBER(rp_whole, 1, RP_GOODS_COUNT_MAX), .otherwise = RP_GOODS_COUNT_MAX},
    {GOODS("battle_item", battle_item, "What it does when it is used up in a battle."),
     RP_REFERENCE("items")},
    {GOODS("slot", slot, "Any word. A character wears one thing in each slot."),
     RP_TEXT(RP_NAME_BYTES_MAX)},
    {GOODS("bonus", bonus, "While it is worn."), RP_RECORD(bonus_record)},
    {GOODS("weapon", weapon, "While it is worn, this replaces the body's first weapon."),
     RP_REFERENCE("weapons")},
    {RP_REQUIRES("What a character needs to wear it, or to use it in battle.")},
};

static const rp_record goods_record = {"a kind of goods", sizeof(rp_goods), &rp_entry_record,
                                       RP_SLICE_OF(goods_properties), finish_goods};

const rp_section_format rp_goods_format = {"goods", &goods_record, RP_GOODS_MAX};

/* Experience levels */

static bool has_experience(const rp_loader *loader)
{
    RP_EACH (const rp_entry *const, entry, &rp_catalog_section(loader->catalog, "goods")->entries)
        if (((const rp_goods *)*entry)->kind == RP_GOODS_EXPERIENCE ||
            !rp_loader_is_sound(loader, "goods", *entry))
            return true;
    return loader->is_incomplete;
}

static void finish_level(rp_loader *loader, rp_node *node, void *record)
{
    const rp_experience_level *level = record;
    const rp_experience_level *before =
        rp_catalog_at(loader->catalog, "experience_levels", level->entry.index - 1);
    rp_node *at = rp_node_about(node, "experience");
    if (!before && !has_experience(loader))
        RP_FAULT(loader, node, "experience levels need goods of 'kind: experience'");
    if (!before && level->experience > 0)
        RP_FAULT(loader, at,
                 "the first level is where characters begin, so it needs no experience");
    if (before && level->experience <= before->experience)
        RP_FAULT(loader, at, "each level needs more 'experience' than '%s' before it, which has %d",
                 before->entry.id, before->experience);
}

static const rp_property level_properties[] = {
    {RP_KEY("experience", rp_experience_level, experience, "In all, to reach it."),
     RP_NUMBER(rp_whole, 0, RP_GOODS_COUNT_MAX)},
    {RP_KEY("bonus", rp_experience_level, bonus, "On top of those of the levels before it."),
     RP_RECORD(bonus_record)},
};

static const rp_record level_record = {"an experience level", sizeof(rp_experience_level),
                                       &rp_entry_record, RP_SLICE_OF(level_properties),
                                       finish_level};

const rp_section_format rp_experience_levels_format = {"experience_levels", &level_record,
                                                       RP_EXPERIENCE_LEVELS_MAX};

/* Drop tables */

static const rp_property drop_properties[] = {
    {RP_KEY("weight", rp_drop, weight, "Its share of the draw."),
     RP_NUMBER(rp_whole, 1, RP_AMOUNT_MAX), .otherwise = 1},
    {RP_KEY("gives", rp_drop, goods, "Left out, it is a blank."), RP_GOODS},
};

static const rp_record drop_record = {"a drop", sizeof(rp_drop), NULL, RP_SLICE_OF(drop_properties),
                                      NULL};

static void finish_table(rp_loader *loader, rp_node *node, void *record)
{
    const rp_drop_table *table = record;
    if (table->always.count == 0 && table->drops.count == 0 && !node->is_faulty)
        RP_FAULT(loader, node, "a drop table needs 'always' or 'one_of'");
}

static const rp_property table_properties[] = {
    {RP_KEY("always", rp_drop_table, always, "Given every time."), RP_GOODS, .secret = true},
    {RP_KEY("one_of", rp_drop_table, drops, "One of these is drawn for each roll."),
     RP_LIST_OF(RP_RECORD(drop_record), 0, DROPS_MAX), .secret = true},
    {RP_KEY("rolls", rp_drop_table, rolls, "How many draws."), RP_NUMBER(rp_whole, 1, ROLLS_MAX),
     .secret = true},
};

static const rp_record table_record = {"a drop table", sizeof(rp_drop_table), &rp_entry_record,
                                       RP_SLICE_OF(table_properties), finish_table};

const rp_section_format rp_drop_tables_format = {"drop_tables", &table_record, RP_ENTRIES_MAX};

/* The shop */

static void finish_offer(rp_loader *loader, rp_node *node, void *record)
{
    const rp_offer *offer = record;
    if (node->is_faulty) return;
    if (offer->goods.count == 0)
        RP_FAULT(loader, rp_node_about(node, "gives"), "an offer must give something");
    RP_EACH (const rp_amount, given, &offer->goods) {
        rp_node *written = rp_node_get(rp_node_get(node, "gives"), given->of->id);
        if (given->count > ((const rp_goods *)given->of)->most)
            RP_FAULT(loader, written, "nobody could buy this: the 'max' of '%s' is %d",
                     given->of->id, ((const rp_goods *)given->of)->most);
        RP_EACH (const rp_amount, paid, &offer->price)
            if (paid->of == given->of)
                RP_FAULT(loader, written, "this offer both costs and gives '%s'", given->of->id);
    }
}

static const rp_property offer_properties[] = {
    {RP_KEY("costs", rp_offer, price, "Any goods; an offer that costs an item sells it."), RP_GOODS,
     .required = true},
    {RP_KEY("gives", rp_offer, goods, "What is had for that."), RP_GOODS, .required = true},
    {RP_REQUIRES("What a character needs besides.")},
};

static const rp_record offer_record = {"an offer", sizeof(rp_offer), &rp_entry_record,
                                       RP_SLICE_OF(offer_properties), finish_offer};

const rp_section_format rp_shop_format = {"shop", &offer_record, RP_ENTRIES_MAX};

#include "server/game/common/character.h"

bool rp_catalog_has_goods(const rp_catalog *catalog)
{
    return rp_catalog_at(catalog, "goods", 0) != NULL;
}

static size_t size_with(const rp_section *goods)
{
    return sizeof(rp_character) + goods->entries.count * sizeof(rp_possession);
}

rp_character *rp_character_new(const rp_catalog *catalog)
{
    const rp_section *goods = rp_catalog_section(catalog, "goods");
    rp_character *character = rp_alloc(size_with(goods));
    character->catalog = catalog;
    character->goods = goods;
    return character;
}

rp_character *rp_character_copy(const rp_character *character)
{
    size_t size = size_with(character->goods);
    return memcpy(rp_alloc(size), character, size);
}

int32_t rp_level_at(const rp_catalog *catalog, int32_t experience)
{
    int32_t level = 0;
    RP_EACH (const rp_entry *const, entry,
             &rp_catalog_section(catalog, "experience_levels")->entries)
        level += ((const rp_experience_level *)*entry)->experience <= experience;
    return level;
}

static void add_bonus(rp_bonus *sum, const rp_bonus *more)
{
    sum->health += more->health;
    sum->damage += more->damage;
    sum->defence += more->defence;
}

static bool may_wear(const rp_character *character, size_t index)
{
    const rp_goods *goods = rp_character_goods(character, index);
    for (size_t earlier = 0; earlier < index; earlier++)
        if (character->possessions[earlier].is_equipped &&
            strcmp(rp_character_goods(character, earlier)->slot, goods->slot) == 0)
            return false;
    return goods->kind == RP_GOODS_EQUIPMENT && character->possessions[index].count > 0 &&
           rp_character_may_use(character, goods);
}

static void put_on_equipment(rp_character *character)
{
    character->weapon = NULL;
    for (size_t i = 0; i < character->goods->entries.count; i++) {
        rp_possession *possession = &character->possessions[i];
        possession->is_equipped = possession->is_equipped && may_wear(character, i);
        if (!possession->is_equipped) continue;
        const rp_goods *goods = rp_character_goods(character, i);
        add_bonus(&character->bonus, &goods->bonus);
        if (goods->weapon) character->weapon = goods->weapon;
    }
}

void rp_character_work_out(rp_character *character)
{
    character->experience = 0;
    for (size_t i = 0; i < character->goods->entries.count; i++)
        if (rp_character_goods(character, i)->kind == RP_GOODS_EXPERIENCE)
            character->experience = character->possessions[i].count;
    character->level = rp_level_at(character->catalog, character->experience);

    rp_bonus *bonus = &character->bonus;
    *bonus = (rp_bonus){0};
    for (int32_t i = 0; i < character->level; i++) {
        const rp_experience_level *level =
            rp_catalog_at(character->catalog, "experience_levels", i);
        add_bonus(bonus, &level->bonus);
    }
    put_on_equipment(character);
    *bonus = (rp_bonus){RP_CLAMP(bonus->health, RP_BONUS_MIN, RP_BONUS_MAX),
                        RP_CLAMP(bonus->damage, RP_BONUS_MIN, RP_BONUS_MAX),
                        RP_CLAMP(bonus->defence, RP_BONUS_MIN, RP_BONUS_MAX)};
}

void rp_archive_character(rp_archive *archive, rp_character *character)
{
    for (size_t i = 0; i < character->goods->entries.count; i++) {
        rp_archive_int(archive, &character->possessions[i].count, 0, RP_GOODS_COUNT_MAX);
        rp_archive_bool(archive, &character->possessions[i].is_equipped);
    }
    if (rp_archive_is_loading(archive)) rp_character_work_out(character);
}

void rp_character_save(const rp_character *character, rp_buffer *out)
{
    rp_archive_character(&(rp_archive){.out = out}, (rp_character *)character);
}

rp_character *rp_character_restore(const rp_catalog *catalog, rp_bytes saved)
{
    if (saved.size == 0) return NULL;
    rp_character *character = rp_character_new(catalog);
    rp_archive archive = {.in = saved};
    rp_archive_character(&archive, character);
    if (!archive.failed && archive.in.size == 0) return character;
    free(character);
    return NULL;
}

bool rp_character_meets(const rp_character *character, const rp_requirement *requirement)
{
    if (!character || !requirement) return true;
    RP_EACH (const rp_amount, needed, &requirement->goods)
        if (character->possessions[needed->of->index].count < needed->count) return false;
    return character->level >= requirement->level;
}

bool rp_refuse_as_locked(rp_refusal *refusal, const rp_entry *entry)
{
    const rp_requirement *requirement = entry->requirement;
    rp_buffer needs = {0};
    if (requirement->level) rp_buffer_printf(&needs, "level %d", requirement->level);
    RP_EACH (const rp_amount, amount, &requirement->goods)
        rp_buffer_printf(&needs, "%s%d '%s'", needs.size ? " and " : "", amount->count,
                         amount->of->id);
    RP_REFUSAL_SET(refusal, RP_LOCKED, "'%s' needs %s", entry->id, (const char *)needs.data);
    rp_buffer_free(&needs);
    return false;
}

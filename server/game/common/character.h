/* Characters. All that one has is a count of goods: its experience, money, items and unlocks. Its
 * level and its bonus follow from those, so a pack can change them without touching what is stored.
 */
#pragma once

#include "proto/refusal.h"
#include "server/game/common/archive.h"

enum {
    RP_GOODS_MAX = 512,
    RP_EXPERIENCE_LEVELS_MAX = 1000,
    RP_GOODS_COUNT_MAX = 1000000000,
    RP_BONUS_MIN = -90,
    RP_BONUS_MAX = 10000,
};

/* In percent, so that it means the same in every mode. */
typedef struct {
    int32_t health, damage, defence;
} rp_bonus;

static inline int32_t rp_raised_by(int32_t amount, int32_t percent, int32_t most)
{
    int64_t raised = ((int64_t)amount * (100 + percent) + 50) / 100;
    return (int32_t)RP_CLAMP(raised, amount > 0, most);
}

typedef enum {
    RP_GOODS_ITEM,
    RP_GOODS_EQUIPMENT,
    RP_GOODS_CURRENCY,
    RP_GOODS_UNLOCK,
    RP_GOODS_EXPERIENCE,
} rp_goods_kind;

typedef struct {
    rp_entry entry;
    rp_goods_kind kind;
    int32_t start, most;
    const rp_entry *battle_item; /* what it does when it is used up; or NULL */
    /* Of equipment. */
    const char *slot;
    rp_bonus bonus;
    const rp_entry *weapon; /* or NULL */
} rp_goods;

typedef struct {
    rp_entry entry;
    int32_t experience;
    rp_bonus bonus; /* on top of those before it */
} rp_experience_level;

typedef struct rp_requirement {
    int32_t level;
    rp_amounts goods;
} rp_requirement;

typedef struct {
    int32_t weight;
    rp_amounts goods;
} rp_drop;

typedef struct {
    rp_entry entry;
    rp_amounts always;
    int32_t rolls;
    RP_SLICE(rp_drop) drops;
} rp_drop_table;

typedef struct {
    rp_entry entry;
    rp_amounts price, goods;
} rp_offer;

typedef struct {
    int32_t count;
    bool is_equipped;
} rp_possession;

/* One block, to be released with free(). */
typedef struct {
    const rp_catalog *catalog;
    const rp_section *goods;
    /* These follow from the possessions. */
    int32_t experience, level;
    rp_bonus bonus;
    const rp_entry *weapon;

    rp_possession possessions[]; /* one for each of the goods */
} rp_character;

bool rp_catalog_has_goods(const rp_catalog *catalog);

/* It has nothing. After changing its possessions, call rp_character_work_out. */
rp_character *rp_character_new(const rp_catalog *catalog);
rp_character *rp_character_copy(const rp_character *character);
/* Also takes off what it may not wear, since the pack may have changed. */
void rp_character_work_out(rp_character *character);
void rp_archive_character(rp_archive *archive, rp_character *character);
/* For a reader that has the same pack. The bytes may be none, or wrong, and then it is NULL. */
void rp_character_save(const rp_character *character, rp_buffer *out);
rp_character *rp_character_restore(const rp_catalog *catalog, rp_bytes saved);

static inline const rp_goods *rp_character_goods(const rp_character *character, size_t index)
{
    return (const rp_goods *)character->goods->entries.items[index];
}

/* Either may be NULL, and then it is true: whoever plays without a character has it all. */
bool rp_character_meets(const rp_character *character, const rp_requirement *requirement);

static inline bool rp_character_may_use(const rp_character *character, const void *entry)
{
    return rp_character_meets(character, ((const rp_entry *)entry)->requirement);
}

/* Says what the entry needs, and returns false. */
bool rp_refuse_as_locked(rp_refusal *refusal, const rp_entry *entry);

/* From 1; or 0 if the pack has no experience levels. */
int32_t rp_level_at(const rp_catalog *catalog, int32_t experience);

#include "server/game/common/campaign.h"

static bool advance(const rp_rules *rules, rp_picks *setup)
{
    return rules->mode->next_setup && rules->mode->next_setup(rules, setup);
}

const rp_rules *rp_campaign_next(const rp_rules *rules, rp_picks *setup)
{
    if (advance(rules, setup)) return rules;
    *setup = rp_no_picks;
    if (rules->next) advance(rules->next, setup);
    return rules->next;
}

/* The entry that a field of the set-up names, if it has been picked and names one. */
static const rp_entry *picked(const rp_rules *rules, const rp_picks *setup, size_t field)
{
    return rp_catalog_at(rules->catalog, rules->mode->schema->setup.fields.items[field].type,
                         setup->fields[field]);
}

static bool has_requirement(const rp_rules *rules, const rp_picks *setup)
{
    for (size_t i = 0; i < rules->mode->schema->setup.fields.count; i++)
        if (picked(rules, setup, i) && picked(rules, setup, i)->requirement) return true;
    return false;
}

static bool names_an_entry(const rp_rules *rules, const rp_picks *setup)
{
    for (size_t i = 0; i < rules->mode->schema->setup.fields.count; i++)
        if (picked(rules, setup, i)) return true;
    return false;
}

/* Left to itself, the mode might draw one that is locked. */
static void avoid_locks(const rp_rules *rules, const rp_character *character, rp_picks *setup)
{
    rp_setups all = {0};
    rules->mode->list_setups(rules, &all);
    const rp_picks *first_open = NULL;
    const rp_picks *first_locked = NULL;
    RP_EACH (const rp_picks, each, &all) {
        const rp_picks **first =
            rp_campaign_lock(rules, each, character) ? &first_locked : &first_open;
        if (!*first && rp_picks_satisfy(each, setup)) *first = each;
    }
    if (first_locked) *setup = first_open ? *first_open : *first_locked;
    free(all.items);
}

void rp_campaign_resume(const rp_rules *rules, const rp_character *character, rp_picks *setup)
{
    if (names_an_entry(rules, setup)) return;
    bool is_in_order = advance(rules, setup);
    if (!character || !rules->has_characters) return;
    if (!is_in_order && rules->mode->list_setups) avoid_locks(rules, character, setup);
    /* Only a lock that has been opened shows how far a player has come. */
    for (rp_picks later = *setup;
         advance(rules, &later) && !rp_campaign_lock(rules, &later, character);)
        if (has_requirement(rules, &later)) *setup = later;
}

static bool bars(const rp_entry *entry, const rp_character *character)
{
    return entry && !rp_character_may_use(character, entry);
}

const rp_entry *rp_campaign_lock(const rp_rules *rules, const rp_picks *setup,
                                 const rp_character *character)
{
    if (!rules->has_characters) return NULL;
    if (bars(&rules->entry, character)) return &rules->entry;
    if (bars(rules->venue, character)) return rules->venue;
    for (size_t i = 0; i < rules->mode->schema->setup.fields.count; i++)
        if (bars(picked(rules, setup, i), character)) return picked(rules, setup, i);
    return NULL;
}

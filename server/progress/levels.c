#include "server/progress/levels.h"

#include "server/game/puzzle/content.h"
#include "server/game/puzzle/schema.h"

static rp_challenge challenge_of(const rp_puzzle_level *level, int32_t difficulty, int32_t hunters)
{
    return (rp_challenge){level->entry.id, level->version, rp_puzzle_difficulty_names[difficulty],
                          hunters};
}

bool rp_challenge_read(const rp_entry *level, const rp_object *difficulty, const rp_object *hunters,
                       rp_challenge *challenge, rp_refusal *refusal)
{
    const rp_puzzle_level *puzzle = (const rp_puzzle_level *)level;
    int32_t hardness = RP_PUZZLE_NORMAL;
    rp_bytes word = rp_object_bytes(difficulty);
    if (difficulty &&
        !rp_catalog_value(NULL, &(rp_field){.values = rp_puzzle_difficulty_names}, word, &hardness))
        return RP_REFUSE(refusal, RP_BAD_FIELD, "there is no difficulty '%.*s'", (int)word.size,
                         (const char *)word.data);
    int64_t count = puzzle->hunters_min;
    if (hunters && !rp_object_to_int(hunters, puzzle->hunters_min, puzzle->hunters_max, &count))
        return RP_REFUSE(refusal, RP_BAD_FIELD, "'hunters' must be from %d to %d for this level",
                         puzzle->hunters_min, puzzle->hunters_max);
    *challenge = challenge_of(puzzle, hardness, (int32_t)count);
    return true;
}

static rp_level_setup describe(const rp_rules *rules, const rp_picks *setup)
{
    const int32_t *fields = setup->fields;
    const rp_puzzle_level *level =
        rp_catalog_at(rules->catalog, "levels", fields[RP_PUZZLE_SETUP_LEVEL]);
    return (rp_level_setup){
        challenge_of(level, fields[RP_PUZZLE_SETUP_DIFFICULTY], fields[RP_PUZZLE_SETUP_HUNTERS]),
        *setup};
}

/* Where the level after the one at `at` begins. */
static size_t skip_level(const rp_setups *setups, size_t at)
{
    int32_t level = setups->items[at].fields[RP_PUZZLE_SETUP_LEVEL];
    while (at < setups->count && setups->items[at].fields[RP_PUZZLE_SETUP_LEVEL] == level) at++;
    return at;
}

static bool find_start(const rp_rules *rules, const rp_setups *setups, const rp_object *after,
                       size_t *start, rp_refusal *refusal)
{
    *start = 0;
    if (!after) return true;
    rp_bytes id = rp_object_bytes(after);
    int32_t wanted = rp_index_of(rp_catalog_find(rules->catalog, "levels", id));
    while (*start < setups->count) {
        int32_t level = setups->items[*start].fields[RP_PUZZLE_SETUP_LEVEL];
        *start = skip_level(setups, *start);
        if (level == wanted) return true;
    }
    return RP_REFUSE(refusal, RP_NOT_FOUND, "the rule set '%s' has no level '%.*s'",
                     rules->entry.id, (int)id.size, (const char *)id.data);
}

bool rp_level_page_list(const rp_rules *rules, const rp_object *after, size_t limit, rp_pool *pool,
                        rp_level_page *page, rp_refusal *refusal)
{
    if (rules->mode != &rp_puzzle_mode)
        return RP_REFUSE(refusal, RP_NOT_FOUND, "the mode '%s' has no levels", rules->mode->name);
    rp_setups setups = {0};
    rules->mode->list_setups(rules, &setups);
    size_t start;
    bool is_found = find_start(rules, &setups, after, &start, refusal);
    size_t end = start;
    for (; limit > 0 && end < setups.count; limit--) end = skip_level(&setups, end);

    *page = (rp_level_page){rp_pool_alloc(pool, (end - start) * sizeof *page->items), end - start,
                            end < setups.count};
    for (size_t i = start; i < end; i++) page->items[i - start] = describe(rules, &setups.items[i]);
    free(setups.items);
    return is_found;
}

static void write_setup(rp_database *database, const rp_level_setup *setup, int64_t account,
                        rp_buffer *out)
{
    rp_map map = rp_map_begin(out);
    rp_map_text(&map, "difficulty", setup->challenge.difficulty);
    rp_map_int(&map, "hunters", setup->challenge.hunters);
    if (setup->par) rp_map_int(&map, "par", (int64_t)setup->par);
    rp_records_write_best(database, account, &setup->challenge, &map);
    rp_map_end(&map);
}

void rp_level_page_write(rp_database *database, const rp_level_page *page, int64_t account,
                         rp_map *reply)
{
    rp_array levels = rp_array_begin(rp_map_key(reply, "levels"));
    for (size_t next = 0; next < page->count;) {
        const rp_challenge *first = &page->items[next].challenge;
        rp_map level = rp_map_begin(rp_array_item(&levels));
        rp_map_text(&level, "id", first->level);
        rp_map_bool(&level, "solved", rp_records_has_level(database, account, first));
        rp_array setups = rp_array_begin(rp_map_key(&level, "setups"));
        for (; next < page->count && page->items[next].challenge.level == first->level; next++)
            write_setup(database, &page->items[next], account, rp_array_item(&setups));
        rp_array_end(&setups);
        rp_map_end(&level);
    }
    rp_array_end(&levels);
    rp_map_bool(reply, "more", page->has_more);
}

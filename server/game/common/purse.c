#include "server/game/common/purse.h"

/* A purse's cells: whether the match has counted on anything that was brought, and then these for
 * each of the goods, which mean what they do in an rp_dealing. */
enum { IS_COUNTED_ON, FIRST_GOODS_CELL };
enum { CHANGE, NEEDED, BELOW, AT_STAKE, CELLS_PER_GOODS };

static size_t cell_of(const rp_purse *purse, const rp_entry *goods, size_t which)
{
    return purse->first_cell + FIRST_GOODS_CELL + (size_t)goods->index * CELLS_PER_GOODS + which;
}

/* Whose it is */

static rp_purse *add_purse(rp_script *script)
{
    rp_purse *purse = *RP_LIST_ADD(&script->purses) = rp_alloc(sizeof *purse);
    *purse = (rp_purse){0, RP_NO_SEAT, rp_character_new(script->match->rules->catalog),
                        script->cells.count};
    size_t cells = FIRST_GOODS_CELL + purse->character->goods->entries.count * CELLS_PER_GOODS;
    for (size_t i = 0; i < cells; i++) *RP_LIST_ADD(&script->cells) = 0;
    return purse;
}

void rp_purse_open(rp_script *script, int64_t account, const rp_character *character)
{
    if (rp_purse_of_account(script, account)) return;
    rp_purse *purse = rp_purse_of_account(script, 0);
    if (!purse && script->purses.count == RP_PURSES_MAX) return;
    if (!purse) purse = add_purse(script);
    purse->account = account;
    free(purse->character);
    purse->character = rp_character_copy(character);
}

/* Before play begins nothing has happened to it, and its player may come back better equipped. */
void rp_purse_leave(const rp_script *script, int seat)
{
    for (size_t i = 0; script && i < script->purses.count; i++) {
        rp_purse *purse = script->purses.items[i];
        if (purse->seat != seat) continue;
        purse->seat = RP_NO_SEAT;
        if (script->match->stage == RP_STAGE_WAITING) purse->account = 0;
    }
}

void rp_purse_free(rp_purse *purse)
{
    free(purse->character);
    free(purse);
}

void rp_purses_archive(rp_script *script, rp_archive *archive)
{
    const rp_match *match = script->match;
    int32_t count = (int32_t)script->purses.count;
    rp_archive_int(archive, &count, 0, match->rules->has_characters ? RP_PURSES_MAX : 0);
    for (size_t i = 0; i < (size_t)count && !archive->failed; i++) {
        rp_purse *purse = i < script->purses.count ? script->purses.items[i] : add_purse(script);
        rp_archive_int64(archive, &purse->account, INT64_MIN, INT64_MAX);
        rp_archive_int(archive, &purse->seat, RP_NO_SEAT, match->seat_count - 1);
        rp_archive_character(archive, purse->character);
    }
}

rp_purse *rp_purse_of_account(const rp_script *script, int64_t account)
{
    for (size_t i = 0; script && i < script->purses.count; i++)
        if (script->purses.items[i]->account == account) return script->purses.items[i];
    return NULL;
}

const rp_character *rp_character_of_account(const rp_script *script, int64_t account)
{
    const rp_purse *purse = account ? rp_purse_of_account(script, account) : NULL;
    return purse ? purse->character : NULL;
}

/* What is in it */

int32_t rp_purse_change(const rp_script *script, const rp_purse *purse, const rp_entry *goods)
{
    return script->cells.items[cell_of(purse, goods, CHANGE)];
}

int32_t rp_purse_count(const rp_script *script, const rp_purse *purse, const rp_entry *goods)
{
    return purse->character->possessions[goods->index].count +
           rp_purse_change(script, purse, goods);
}

static void add(rp_script *script, const rp_purse *purse, const rp_entry *goods, int32_t count)
{
    rp_script_set(script, cell_of(purse, goods, CHANGE),
                  rp_purse_change(script, purse, goods) + count);
    RP_SCRIPT_EMIT(script->match, RP_SCRIPT_GAIN, purse->seat, goods->index, count);
    if (count < 0 || !script->cells.items[purse->first_cell + IS_COUNTED_ON]) return;
    /* Anything may have followed from what was counted on: a key opens the way to a chest. */
    size_t cell = cell_of(purse, goods, AT_STAKE);
    rp_script_set(script, cell, RP_MIN(script->cells.items[cell] + count, RP_GOODS_COUNT_MAX));
}

void rp_purse_give(rp_script *script, const rp_purse *purse, const rp_amounts *amounts)
{
    RP_EACH (const rp_amount, amount, amounts) {
        int32_t room =
            ((const rp_goods *)amount->of)->most - rp_purse_count(script, purse, amount->of);
        if (room > 0) add(script, purse, amount->of, RP_MIN(amount->count, room));
    }
}

static const rp_drop *draw(rp_script *script, const rp_drop_table *table)
{
    int32_t total_weight = 0;
    RP_EACH (const rp_drop, drop, &table->drops) total_weight += drop->weight;
    script->random.drawn = RP_MAX(script->cells.items[RP_CELL_DRAWN], 0);
    int32_t roll = rp_random_between(&script->random, 1, total_weight);
    rp_script_set(script, RP_CELL_DRAWN, (int32_t)(script->random.drawn % RP_VARIABLE_MAX));
    const rp_drop *drop = table->drops.items;
    while ((roll -= drop->weight) > 0) drop++;
    return drop;
}

void rp_purse_roll(rp_script *script, const rp_purse *purse, const rp_drop_table *table)
{
    rp_purse_give(script, purse, &table->always);
    for (int32_t i = 0; i < table->rolls && table->drops.count > 0; i++)
        rp_purse_give(script, purse, &draw(script, table)->goods);
}

/* What the match counts on */

/* What must have been brought for it to have that amount now. */
static int32_t brought_for(const rp_script *script, const rp_purse *purse, rp_amount amount)
{
    int32_t brought = amount.count - rp_purse_change(script, purse, amount.of);
    return RP_CLAMP(brought, 0, RP_GOODS_COUNT_MAX);
}

static void count_on(rp_script *script, const rp_purse *purse, size_t cell, int32_t brought)
{
    rp_script_set(script, cell, brought);
    rp_script_set(script, purse->first_cell + IS_COUNTED_ON, true);
}

static void count_on_having(rp_script *script, const rp_purse *purse, rp_amount amount)
{
    size_t cell = cell_of(purse, amount.of, NEEDED);
    int32_t brought = brought_for(script, purse, amount);
    if (brought > script->cells.items[cell]) count_on(script, purse, cell, brought);
}

static void count_on_lacking(rp_script *script, const rp_purse *purse, rp_amount amount)
{
    size_t cell = cell_of(purse, amount.of, BELOW);
    int32_t below = script->cells.items[cell];
    int32_t brought = brought_for(script, purse, amount);
    if (below == 0 || brought < below) count_on(script, purse, cell, brought);
}

void rp_purse_take(rp_script *script, const rp_purse *purse, rp_amount amount)
{
    count_on_having(script, purse, amount);
    add(script, purse, amount.of, -amount.count);
}

static size_t count_held(const rp_script *script, const rp_purse *purse, const rp_amounts *amounts)
{
    size_t held = 0;
    RP_EACH (const rp_amount, amount, amounts)
        held += rp_purse_count(script, purse, amount->of) >= amount->count;
    return held;
}

bool rp_purse_satisfy(rp_script *script, const rp_purse *purse, const rp_trigger *trigger)
{
    rp_requirement has = trigger->has ? *trigger->has : (rp_requirement){0};
    if (purse->character->level < has.level ||
        count_held(script, purse, &has.goods) < has.goods.count ||
        count_held(script, purse, &trigger->costs) < trigger->costs.count ||
        count_held(script, purse, &trigger->lacks) > 0)
        return false;
    RP_EACH (const rp_amount, amount, &has.goods) count_on_having(script, purse, *amount);
    RP_EACH (const rp_amount, amount, &trigger->lacks) count_on_lacking(script, purse, *amount);
    RP_EACH (const rp_amount, amount, &trigger->costs) rp_purse_take(script, purse, *amount);
    return true;
}

void rp_purses_report(const rp_script *script, rp_result *result)
{
    RP_EACH (const rp_standing, standing, &result->standings) {
        const rp_purse *purse = rp_purse_of_account(script, standing->account);
        for (size_t i = 0; purse && i < purse->character->goods->entries.count; i++) {
            const rp_goods *goods = rp_character_goods(purse->character, i);
            const int32_t *cells = &script->cells.items[cell_of(purse, &goods->entry, 0)];
            if (cells[CHANGE] == 0 && cells[NEEDED] <= 0 && cells[BELOW] <= 0) continue;
            *RP_LIST_ADD(&result->dealings) = (rp_dealing){
                .account = standing->account,
                .goods = goods->entry.id,
                .change = cells[CHANGE],
                .needed = RP_MAX(cells[NEEDED], 0),
                .below = RP_MAX(cells[BELOW], 0),
                .ceiling = goods->most,
                .at_stake = RP_MAX(cells[AT_STAKE], 0),
            };
        }
    }
}

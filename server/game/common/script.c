/* What a script remembers, and shows. */
#include "server/game/common/purse.h"

static void add_triggers(rp_script *script, const rp_triggers *triggers)
{
    RP_EACH (const rp_trigger, trigger, triggers) {
        *RP_LIST_ADD(&script->triggers) = trigger;
        script->occasions |= 1U << trigger->occasion;
        for (int i = 0; i < RP_CELLS_PER_TRIGGER; i++) *RP_LIST_ADD(&script->cells) = 0;
    }
}

static bool is_ever_changed(const rp_script *script, const rp_entry *variable)
{
    RP_EACH (const rp_trigger *const, trigger, &script->triggers)
        if (rp_trigger_may_change(*trigger, variable->index)) return true;
    return false;
}

void rp_script_open(rp_match *match, const rp_seed *seed, const rp_triggers *more,
                    const int32_t *turn)
{
    const rp_rules *rules = match->rules;
    if (!rules->has_characters && rules->triggers.count == 0 && (!more || more->count == 0)) return;
    rp_script *script = match->script = rp_alloc(sizeof *script);
    *script = (rp_script){match, turn, rp_catalog_section(rules->catalog, "variables")};
    /* Another key, and so other rolls than the mode's: loot must not change how a match goes. */
    script->random.seed = *seed;
    script->random.seed.bytes[sizeof seed->bytes - 1] ^= UINT8_MAX;

    while (script->cells.count < RP_CELL_FIRST_VARIABLE) *RP_LIST_ADD(&script->cells) = 0;
    RP_EACH (const rp_entry *const, variable, &script->variables->entries)
        *RP_LIST_ADD(&script->cells) = ((const rp_variable *)*variable)->start;
    if (more) add_triggers(script, more);
    add_triggers(script, &rules->triggers);
    RP_EACH (const rp_entry *const, variable, &script->variables->entries)
        if (((const rp_variable *)*variable)->is_shown && is_ever_changed(script, *variable))
            *RP_LIST_ADD(&script->shown) = (*variable)->index;
}

void rp_script_free(rp_script *script)
{
    if (!script) return;
    RP_EACH (rp_purse *, purse, &script->purses) rp_purse_free(*purse);
    free((void *)script->purses.items);
    free((void *)script->triggers.items);
    free(script->shown.items);
    free(script->cells.items);
    free(script->past.items);
    free(script->notes.items);
    free(script->notes_in_hand.items);
    free(script);
}

/* Undo */

static bool is_kept(const rp_script *script, int32_t turn, size_t cell)
{
    for (size_t i = script->past.count; i-- > 0 && script->past.items[i].turn == turn;)
        if ((size_t)script->past.items[i].cell == cell) return true;
    return false;
}

void rp_script_set(rp_script *script, size_t cell, int32_t value)
{
    int32_t turn = script->turn ? *script->turn : 0;
    int32_t former = script->cells.items[cell];
    if (turn > 0 && value != former && !is_kept(script, turn, cell))
        *RP_LIST_ADD(&script->past) = (rp_former_value){turn, (int32_t)cell, former};
    script->cells.items[cell] = value;
}

void rp_script_undo(rp_script *script)
{
    for (; script->past.count > 0; script->past.count--) {
        const rp_former_value *former = &script->past.items[script->past.count - 1];
        if (former->turn < *script->turn) break;
        script->cells.items[former->cell] = former->value;
    }
}

/* Saving. Any value in this range is safe in any cell. */

static void archive_value(rp_archive *archive, int32_t *value)
{
    rp_archive_int(archive, value, -RP_VARIABLE_MAX, RP_VARIABLE_MAX);
}

void rp_script_archive(rp_script *script, rp_archive *archive)
{
    script->random.drawn = 0; /* a cell has that, so that undo takes it back */
    rp_archive_random(archive, &script->random);
    rp_purses_archive(script, archive);
    RP_EACH (int32_t, cell, &script->cells) archive_value(archive, cell);
    if (!archive->with_history || !script->turn) return;

    /* One at a time, so that a damaged length cannot claim much memory. */
    int32_t count = rp_archive_choice(archive, (int32_t)script->past.count, INT32_MAX);
    for (size_t i = 0; i < (size_t)count && !archive->failed; i++) {
        if (i == script->past.count) *RP_LIST_ADD(&script->past) = (rp_former_value){0};
        rp_former_value *former = &script->past.items[i];
        rp_archive_int(archive, &former->turn, i ? former[-1].turn : 1, INT32_MAX);
        former->cell = rp_archive_choice(archive, former->cell, (int32_t)script->cells.count);
        archive_value(archive, &former->value);
    }
}

uint64_t rp_script_fingerprint(const rp_script *script)
{
    uint64_t sum = 0;
    size_t end = rp_script_trigger_cells(script, script->triggers.count);
    for (size_t cell = RP_CELL_FIRST_VARIABLE; cell < end; cell++)
        sum = (sum ^ (uint32_t)script->cells.items[cell]) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return sum;
}

/* Showing */

static int32_t *show(const rp_script *script, rp_view *view, int32_t number, int kind)
{
    const rp_schema *schema = script->match->rules->mode->schema;
    return rp_view_add(view, schema, RP_SCRIPT_FIRST_ID + number,
                       (int)schema->entities.count - RP_SCRIPT_ENTITY_KINDS + kind);
}

/* Only what the match has changed: the rest of an inventory is nobody else's business. */
static void show_spoils(const rp_script *script, size_t index, rp_view *view)
{
    const rp_purse *purse = script->purses.items[index];
    RP_EACH (const rp_entry *const, goods, &purse->character->goods->entries) {
        int32_t change = rp_purse_change(script, purse, *goods);
        if (change == 0) continue;
        int32_t number = RP_VARIABLES_MAX + (int32_t)index * RP_GOODS_MAX + (*goods)->index;
        const int32_t fields[] = {change, purse->seat, (*goods)->index};
        memcpy(show(script, view, number, RP_SCRIPT_SPOILS), fields, sizeof fields);
    }
}

void rp_script_view(const rp_script *script, rp_view *view)
{
    RP_EACH (const int32_t, index, &script->shown) {
        const int32_t fields[] = {script->cells.items[RP_CELL_FIRST_VARIABLE + *index], *index};
        memcpy(show(script, view, *index, RP_SCRIPT_VARIABLE), fields, sizeof fields);
    }
    for (size_t i = 0; i < script->purses.count; i++)
        if (script->purses.items[i]->seat != RP_NO_SEAT) show_spoils(script, i, view);
}

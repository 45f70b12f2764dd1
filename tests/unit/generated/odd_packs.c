/* Hardly any first draft is legal, so the checker is the teacher: whatever it objects to is added,
 * left out or drawn again, until it has nothing more to say. */
#include "tests/unit/generated/odd_packs.h"

#include "server/content/triggers.h"
#include "tests/unit/generated/draft.h"

#include <utlist.h>

enum { ROUNDS_MAX = 80, ATTEMPTS_MAX = 4 };

typedef RP_LIST(part *) parts_by_line;

/* Each part begins a line, so a fault's line says which it is about. */
static void write_part(rp_buffer *out, parts_by_line *lines, part *value)
{
    *RP_LIST_ADD(lines) = value;
    rp_buffer_printf(out, "\n%s%s", value->key ? value->key : "", value->key ? ": " : "");
    if (value->yaml) {
        rp_buffer_printf(out, "%s,", value->yaml);
        return;
    }
    bool is_list = value->property && value->property->form == &rp_form_list;
    rp_buffer_printf(out, is_list ? "[" : "{");
    for (part *each = value->parts; each; each = each->next) write_part(out, lines, each);
    rp_buffer_printf(out, is_list ? "]," : "},");
}

bool has_word(const char *text, const char *word)
{
    for (const char *at = text; word[0] && (at = strstr(at, word)); at++)
        if ((at == text || strchr(" '", at[-1])) && strchr(" ',", at[strlen(word)])) return true;
    return false;
}

/* Adds one of the keys that the fault says the map needs. */
static bool supply(draft *d, part *map, const char *fault)
{
    const char *needs = strstr(fault, "needs");
    const rp_property *chosen = NULL;
    int32_t seen = 0;
    for (const rp_record *record = map->property->record; needs && record; record = record->base)
        RP_EACH (const rp_property, property, &record->properties)
            if (has_word(needs, property->name) && !part_get(map, property->name) &&
                draft_between(d, 0, seen++) == 0)
                chosen = property;
    if (chosen) draft_draw(d, draft_add(d, map, chosen->name, chosen));
    return chosen != NULL;
}

static void leave_out(part *value)
{
    for (const part *each = value->parent->parts; each; each = each->next) {
        if (each != value) continue;
        DL_DELETE(value->parent->parts, value);
        return;
    }
}

static bool is_entry(const part *value)
{
    return !value->parent->property;
}

/* The cause may lie in what a value names, or its neighbours do: a body may be too big for a map.
 */
static void draw_named_entries(draft *d, const part *value)
{
    for (const part *each = value->parent->parts; each; each = each->next) {
        if (each->property->form != &rp_form_reference) continue;
        part *entry = part_get(part_get(&d->root, each->property->section), each->yaml);
        if (entry) draft_draw(d, entry);
    }
}

static part *trigger_around(part *value)
{
    while (value->property && value->property->record != &rp_trigger_record) value = value->parent;
    return value->property ? value : NULL;
}

static void mend(draft *d, part *value, const rp_fault *fault)
{
    bool is_idle_key = value->key && fault->place.column == 1;
    bool is_hopeless = ++value->attempts > ATTEMPTS_MAX;
    part *trigger = trigger_around(value);
    if (trigger && !is_idle_key && ++trigger->attempts > 2 * ATTEMPTS_MAX) {
        leave_out(trigger);
        return;
    }
    if (!is_hopeless && supply(d, value, fault->text)) return;
    if (is_hopeless && value->property->required) draw_named_entries(d, value);
    if (!value->property->required && (is_idle_key || is_hopeless)) {
        leave_out(value);
    } else if (is_hopeless && !is_entry(value)) {
        draft_draw(d, value->parent);
    } else {
        if (is_hopeless) value->attempts = 0;
        draft_draw(d, value);
    }
}

/* To save time, the rules are held back until their absence is the only fault. */
static rp_pack *check_and_mend(draft *d, bool *with_rules, rp_buffer *yaml)
{
    parts_by_line lines = {0};
    yaml->size = 0;
    rp_buffer_printf(yaml, "{pack: {format: 1, id: odd},");
    for (part *section = d->root.parts; section; section = section->next)
        if (*with_rules || strcmp(section->key, "rules") != 0) write_part(yaml, &lines, section);
    rp_buffer_printf(yaml, "}\n");

    rp_faults faults = {0};
    rp_file file = {"pack.yaml", rp_buffer_bytes(yaml)};
    rp_pack *pack = rp_pack_compile(&(rp_files){&file, 1}, &faults);
    RP_EACH (const rp_fault, fault, &faults.kept) {
        size_t index = (size_t)fault->place.line - 2;
        if (index < lines.count && lines.items[index]->property) mend(d, lines.items[index], fault);
    }
    *with_rules |= faults.count == 1;
    rp_faults_free(&faults);
    free((void *)lines.items);
    return pack;
}

rp_pack *odd_pack(const char *mode, unsigned seed, rp_buffer *yaml)
{
    draft d;
    draft_begin(&d, mode, seed);
    rp_pack *pack = NULL;
    bool with_rules = false;
    for (int round = 0; round < ROUNDS_MAX && !pack; round++)
        pack = check_and_mend(&d, &with_rules, yaml);
    rp_pool_free(&d.pool);
    return pack;
}

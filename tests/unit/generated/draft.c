#include "tests/unit/generated/draft.h"

#include "server/content/characters.h"
#include "server/content/sections.h"
#include "server/content/triggers.h"

#include <math.h>
#include <utlist.h>

#define IDS "e0 e1 e2"
#define KINDS_OF_GOODS "item item equipment equipment currency unlock"
#define FIXTURES "marker marker switch key door exit"
#define SUMMONED "rat rat2 block dynamite dynamite2"

enum { USUAL = -1 };

/* What the tables cannot say: names that only a mode can bind, and how to make a pack in which
 * things happen. The first that fits counts. */
static const struct hint {
    const char *mode; /* or NULL for any */
    const char *keys;
    int32_t percent; /* how often it is written, unless it is required */
    const char *words;
} hints[] = {
    {NULL, "name meta symbol", 0},
    {NULL, "triggers npcs waves zones pickups boxes weapons skills legend speed", 90},
    {NULL, "requires ranked_players min_players min_hunters once has lacks costs if who", 12},
    {NULL, "end", USUAL, "win win lose"},
    {NULL, "variable", USUAL, "e0 e1"},
    {"arena", "width depth", USUAL, "2 12 12 16 16 20 20 40 2000"},
    {NULL, "height sp_cost target action unless unless_target", 20},
    {"arena", "battle_item", 0},
    {"battle", "weapon", 0},
    {"puzzle", "battle_item weapon", 0},
    {"puzzle", "of", 20, "hunter boss patroller rat rat2 dynamite block"},
    {"puzzle", "at zone", 90, FIXTURES},
    {"puzzle", "spawn summons", 70, SUMMONED},
    {"puzzle", "open close", USUAL, "door2 door2 door"},
    {"puzzle", "opened_by", 80, "key switch"},
    {"puzzle", "levels", 10},
    {"arena", "plane", 25},
    {"arena", "door", 70},
    {"puzzle", "switch", USUAL, "switch"},
    {"puzzle", "pickup", USUAL, "key"},
    {NULL, "of", 20, IDS},
    {NULL, "to max_turns time_limit score_limit flee_chance", 30},
    {NULL, "practice enemies", 70},
};

static struct hint hint_for(const draft *d, const char *key)
{
    for (const struct hint *hint = hints; hint < hints + RP_COUNT(hints); hint++)
        if (has_word(hint->keys, key) &&
            (!hint->mode || strcmp(hint->mode, d->format->mode->name) == 0))
            return *hint;
    return (struct hint){.percent = USUAL};
}

const char *draft_word(draft *d, const char *words)
{
    int32_t spaces = 0;
    for (const char *c = words; *c; c++) spaces += *c == ' ';
    for (int32_t skipped = draft_between(d, 0, spaces); skipped > 0; skipped--)
        words += strcspn(words, " ") + 1;
    return rp_pool_copy(&d->pool, words, strcspn(words, " "));
}

part *part_get(const part *map, const char *key)
{
    for (part *each = map ? map->parts : NULL; each; each = each->next)
        if (each->key && strcmp(each->key, key) == 0) return each;
    return NULL;
}

part *draft_add(draft *d, part *parent, const char *key, const rp_property *property)
{
    part *added = rp_pool_alloc(&d->pool, sizeof *added);
    *added = (part){key, property, .parent = parent};
    DL_APPEND(parent->parts, added);
    return added;
}

/* Single values */

static double any_between(draft *d, double low, double high)
{
    return low + (high - low) * draft_between(d, 0, 1000) / 1000;
}

/* Small enough that, in a short match, bodies meet, fighters fall and timers run out. */
static double usual_most(const rp_property *of)
{
    const rp_unit *unit = of->unit;
    if (of->name && has_word("hp max_turns tempo", of->name)) return 60;
    if (of->name && has_word("time_limit sight", of->name)) return 10;
    if (unit == &rp_percent) return 100;
    if (unit == &rp_in_seconds) return 0.7;
    return unit == &rp_in_metres ? 1.5 : unit == &rp_whole ? 4 : 20;
}

static double any_number(draft *d, const rp_property *of)
{
    double least = RP_MAX(of->min, -usual_most(of) / 2);
    double number = any_between(d, least, RP_MIN(RP_MAX(least, 0) + usual_most(of), of->max));
    if (draft_chance(d, d->oddness)) {
        double far = of->min + pow(of->max - of->min, any_between(d, 0, 1));
        double edges[] = {of->min, of->min, of->min + 1e-6, of->max, of->max, of->max - 1,
                          far,     far};
        number = RP_CLAMP(edges[draft_between(d, 0, RP_COUNT(edges) - 1)], of->min, of->max);
    }
    return of->unit->scale == 1 ? round(number) : number;
}

static const char *any_id(draft *d, const char *section)
{
    const part *entries = part_get(&d->root, section);
    const char *id = "nothing";
    int32_t seen = 0;
    for (const part *entry = entries ? entries->parts : NULL; entry; entry = entry->next)
        if (draft_between(d, 0, seen++) == 0) id = entry->key;
    return id;
}

static void write_amounts(draft *d, rp_buffer *out, const char *section, const rp_property *number)
{
    const char *first = any_id(d, section);
    const char *second = any_id(d, section);
    rp_buffer_printf(out, "{%s: %.0f", first, any_number(d, number));
    if (second != first && draft_chance(d, 40))
        rp_buffer_printf(out, ", %s: %.0f", second, any_number(d, number));
    rp_buffer_printf(out, "}");
}

static void write_comparison(draft *d, rp_buffer *out)
{
    static const rp_property value = {RP_NUMBER(rp_whole, -RP_VARIABLE_MAX, RP_VARIABLE_MAX)};
    rp_buffer_printf(out, "{%s: ", any_id(d, "variables"));
    if (draft_chance(d, 25)) {
        rp_buffer_printf(out, "%.0f}", any_number(d, &value));
        return;
    }
    rp_buffer_printf(out, "{%s: ", draft_word(d, "at_least at_most"));
    rp_buffer_printf(out, "%.0f}}", any_number(d, &value));
}

/* Most are on the ground and in the plane, and a box's second corner follows from its first. */
static void write_point(draft *d, rp_buffer *out, const part *point)
{
    const part *corner =
        point == part_get(point->parent, "max") ? part_get(point->parent, "min") : NULL;
    char *rest = corner ? (char *)corner->yaml : NULL;
    for (int axis = 0; axis < 3; axis++) {
        double at = axis == 0 || draft_chance(d, 35) ? any_between(d, axis == 1 ? 0 : -4, 4) : 0;
        if (rest) at = strtod(rest + 1, &rest) + any_between(d, 0.001, 4);
        if (draft_chance(d, d->oddness / 4)) at = rest || draft_chance(d, 50) ? 1000 : -1000;
        rp_buffer_printf(out, "%c%g", axis ? ',' : '[', at);
    }
    rp_buffer_printf(out, "]");
}

static const char *any_choice(draft *d, const char *const *names)
{
    int32_t count = 0;
    while (names[count]) count++;
    return names[draft_between(d, 0, count - 1)];
}

static void write_value(draft *d, rp_buffer *out, const part *value, const rp_property *of)
{
    static const rp_property resistance = {RP_NUMBER(rp_percent, -1000, 100)};
    static const rp_property goods = {RP_NUMBER(rp_whole, 1, RP_GOODS_COUNT_MAX)};
    const char *key = value->key ? value->key : "";
    const char *words = hint_for(d, key).words;
    if (strcmp(key, "opened_by") == 0 && strcmp(value->parent->key, "door2") == 0) words = "switch";
    if (words)
        rp_buffer_printf(out, "%s", draft_word(d, words));
    else if (strcmp(key, "mode") == 0)
        rp_buffer_printf(out, "%s", d->format->mode->name);
    else if (strcmp(key, "behaviour") == 0)
        rp_buffer_printf(out, "%.*s", (int)strcspn(value->parent->key, "2"), value->parent->key);
    else if (strcmp(key, "kind") == 0)
        rp_buffer_printf(out, "%s",
                         value->parent->next ? draft_word(d, KINDS_OF_GOODS) : "experience");
    else if (strcmp(key, "legend") == 0)
        write_legend(d, out);
    else if (strcmp(key, "drawing") == 0)
        write_drawing(d, out);
    else if (strcmp(key, "if") == 0)
        write_comparison(d, out);
    else if (of->item)
        write_value(d, out, value, of->item);
    else if (of->form == &rp_form_number)
        rp_buffer_printf(out, "%.10g", any_number(d, of));
    else if (of->form == &rp_form_bool)
        rp_buffer_printf(out, "%s", draft_word(d, "true false"));
    else if (of->form == &rp_form_choice)
        rp_buffer_printf(out, "%s", any_choice(d, of->choices));
    else if (of->form == &rp_form_reference)
        rp_buffer_printf(out, "%s", any_id(d, of->section));
    else if (of->form == &rp_form_point)
        write_point(d, out, value);
    else if (of->form == &rp_form_resistances)
        write_amounts(d, out, "damage_types", &resistance);
    else if (of->form == &rp_form_amounts)
        write_amounts(d, out, of->section, &(rp_property){RP_NUMBER(rp_whole, of->min, of->max)});
    else if (of->form == &rp_form_requirement && draft_chance(d, 25))
        rp_buffer_printf(out, "{level: %d}", draft_between(d, 1, 2));
    else if (of->form == &rp_form_requirement)
        write_amounts(d, out, "goods", &goods);
    else
        rp_buffer_printf(out, "%s", draft_word(d, IDS));
}

/* Records and lists */

static bool is_verb(const char *key)
{
    for (rp_verb verb = 0; verb < RP_VERBS; verb++)
        if (strcmp(rp_verb_keys[verb], key) == 0) return true;
    return false;
}

/* An ending is made rare, or most matches would be over at once. */
static const char *any_verb(draft *d)
{
    rp_verb verb = (rp_verb)draft_between(d, 0, RP_VERBS - 1);
    if (verb == RP_DO_WIN || verb == RP_DO_LOSE) return draft_word(d, "end spawn spawn damage");
    return rp_verb_keys[verb];
}

static void draw_keys(draft *d, part *map, const rp_record *record)
{
    if (record->base) draw_keys(d, map, record->base);
    bool is_effect = map->parent->key && strcmp(map->parent->key, "do") == 0;
    const char *verb = is_effect ? any_verb(d) : NULL;
    RP_EACH (const rp_property, property, &record->properties) {
        const char *key = property->name;
        int32_t percent = hint_for(d, key).percent;
        if (verb && is_verb(key)) percent = strcmp(key, verb) == 0 ? 100 : 0;
        if (verb && has_word("at count", key) && strcmp(verb, "spawn") != 0) percent = 0;
        if (property->required || draft_chance(d, percent == USUAL ? 50 : percent))
            draft_draw(d, draft_add(d, map, key, property));
    }
}

void draft_draw(draft *d, part *value)
{
    const rp_property *of = value->property;
    value->parts = NULL;
    if (of->record) {
        draw_keys(d, value, of->record);
    } else if (of->form == &rp_form_list) {
        int32_t most = of->item->record == &rp_trigger_record ? 8 : 3;
        for (int32_t count = draft_between(d, 1, most); count > 0; count--)
            draft_draw(d, draft_add(d, value, NULL, of->item));
    } else {
        rp_buffer text = {0};
        write_value(d, &text, value, of);
        value->yaml = rp_pool_copy(&d->pool, text.data, text.size);
        rp_buffer_free(&text);
    }
}

static void declare(draft *d, const char *name, const rp_record *record, size_t count)
{
    static const char *const ids[] = {"e0", "e1", "e2", "e3", NULL};
    rp_property *entry = rp_pool_alloc(&d->pool, sizeof *entry);
    *entry = (rp_property){RP_RECORD(*record), .required = true};
    part *section = draft_add(d, &d->root, name, NULL);
    bool are_pieces = strcmp(name, "pieces") == 0;
    for (size_t i = 0; are_pieces ? piece_ids[i] != NULL : i < count; i++)
        draft_add(d, section, are_pieces ? piece_ids[i] : ids[i], entry);
}

void draft_begin(draft *d, const char *mode, unsigned seed)
{
    const rp_mode_format *const *listed = rp_modes_list().items;
    while (strcmp((*listed)->mode->name, mode) != 0) listed++;
    const rp_mode_format *format = *listed;
    *d = (draft){format, {.seed = rp_seed_from_number(seed)}};
    d->oddness = draft_between(d, 0, 6);
    d->oddness *= d->oddness;
    declare(d, "damage_types", &rp_entry_record, 2);
    declare(d, "goods", rp_goods_format.record, 4);
    declare(d, "experience_levels", rp_experience_levels_format.record, 2);
    declare(d, "drop_tables", rp_drop_tables_format.record, 2);
    declare(d, "variables", rp_variables_format.record, 2);
    declare(d, "signals", rp_signals_format.record, 1);
    RP_EACH (const rp_section_format, section, &format->sections)
        declare(d, section->name, section->record, has_word("maps levels", section->name) ? 1 : 3);
    declare(d, "rules", format->rules, 2);
    for (const part *section = d->root.parts; section; section = section->next)
        for (part *entry = section->parts; entry; entry = entry->next) draft_draw(d, entry);
}

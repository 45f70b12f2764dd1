#include "server/room/picks.h"

#include "proto/write.h"

enum { QUOTED_BYTES_MAX = 64 };

/* For "%.*s". */
#define QUOTED(object)                                                                             \
    (int)RP_MIN(rp_object_bytes(object).size, (size_t)QUOTED_BYTES_MAX),                           \
        rp_object_bytes(object).size ? (const char *)rp_object_bytes(object).data : ""

bool rp_verdict_accepts(rp_verdict verdict, rp_refusal *refusal)
{
    return !verdict.objection || RP_REFUSE(refusal, verdict.code, "%s", verdict.objection);
}

const rp_rules *rp_rules_read(const rp_object *id, const rp_pack *pack, rp_refusal *refusal)
{
    const rp_rules *rules = rp_pack_rules(pack, rp_object_bytes(id));
    if (!rules)
        RP_REFUSAL_SET(refusal, RP_NOT_FOUND, "the pack has no rule set '%.*s'", QUOTED(id));
    return rules;
}

static bool read_value(const rp_object *value, const rp_field *field, const rp_catalog *catalog,
                       int32_t *picked, rp_refusal *refusal)
{
    if (rp_object_is_absent(value)) return true;
    if (rp_object_is(value, MSGPACK_OBJECT_STR))
        return rp_catalog_value(catalog, field, rp_object_bytes(value), picked) ||
               RP_REFUSE(refusal, RP_BAD_FIELD, "there is no %s '%.*s'", field->name,
                         QUOTED(value));
    int64_t number;
    int32_t last = rp_catalog_range(catalog, field) - 1;
    if (!rp_object_to_int(value, 0, last, &number))
        return RP_REFUSE(refusal, RP_BAD_FIELD, "'%s' must be a name, or an integer from 0 to %d",
                         field->name, last);
    *picked = (int32_t)number;
    return true;
}

static bool read_picks(const rp_object *map, const rp_kind *kind, const rp_catalog *catalog,
                       rp_picks *picks, rp_refusal *refusal)
{
    *picks = rp_no_picks;
    for (uint32_t i = 0; map && i < map->via.map.size; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        size_t at = 0;
        while (at < kind->fields.count &&
               !rp_object_is_text(&pair->key, kind->fields.items[at].name))
            at++;
        /* Ignoring it would play something other than what was asked for. */
        if (at == kind->fields.count)
            return RP_REFUSE(refusal, RP_BAD_FIELD, "'%s' has no field '%.*s' in this mode",
                             kind->name, QUOTED(&pair->key));
        if (!read_value(&pair->val, &kind->fields.items[at], catalog, &picks->fields[at], refusal))
            return false;
    }
    return true;
}

bool rp_setup_read(const rp_object *map, const rp_rules *rules, rp_picks *setup,
                   rp_refusal *refusal)
{
    const rp_mode *mode = rules->mode;
    return read_picks(map, &mode->schema->setup, rules->catalog, setup, refusal) &&
           (!mode->check_setup || rp_verdict_accepts(mode->check_setup(rules, setup), refusal));
}

bool rp_loadout_read(const rp_object *map, const rp_rules *rules, rp_picks *loadout,
                     rp_refusal *refusal)
{
    const rp_mode *mode = rules->mode;
    return read_picks(map, &mode->schema->loadout, rules->catalog, loadout, refusal) &&
           (!mode->check_loadout ||
            rp_verdict_accepts(mode->check_loadout(rules, loadout), refusal));
}

bool rp_choice_read(const rp_object *name, const rp_object *map, const rp_rules *rules,
                    rp_choice *choice, rp_refusal *refusal)
{
    const rp_schema *schema = rules->mode->schema;
    RP_EACH (const rp_kind, kind, &schema->choices) {
        if (!rp_object_is_text(name, kind->name)) continue;
        choice->kind = (int32_t)(kind - schema->choices.items);
        return read_picks(map, kind, rules->catalog, &choice->picks, refusal);
    }
    return RP_REFUSE(refusal, RP_ILLEGAL_CHOICE, "this mode has no choice '%.*s'", QUOTED(name));
}

void rp_picks_write(rp_buffer *out, const rp_kind *kind, const rp_catalog *catalog,
                    const rp_picks *picks)
{
    rp_map map = rp_map_begin(out);
    for (size_t i = 0; i < kind->fields.count; i++) {
        const rp_field *field = &kind->fields.items[i];
        const char *word = rp_catalog_word(catalog, field, picks->fields[i]);
        if (word)
            rp_map_text(&map, field->name, word);
        else if (picks->fields[i] != RP_UNPICKED)
            rp_map_int(&map, field->name, picks->fields[i]);
    }
    rp_map_end(&map);
}

void rp_picks_pack(rp_buffer *out, const rp_picks *picks)
{
    rp_write_array(out, RP_PICKS_MAX);
    for (size_t i = 0; i < RP_PICKS_MAX; i++) rp_write_int(out, picks->fields[i]);
}

rp_picks rp_picks_unpack(const rp_object *array)
{
    rp_picks picks = rp_no_picks;
    for (size_t i = 0; i < RP_PICKS_MAX; i++)
        rp_object_to_int32(rp_object_at(array, i), &picks.fields[i]);
    return picks;
}

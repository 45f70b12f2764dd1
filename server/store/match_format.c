/* A finished match as MessagePack. */
#include "proto/read.h"
#include "proto/write.h"
#include "server/store/matches.h"

enum { VALUES_EXPECTED = 256 };

void rp_standing_describe(rp_map *map, const rp_standing *standing)
{
    rp_map_int(map, "account", standing->account);
    rp_map_int(map, "side", standing->side);
    rp_map_text(map, "outcome", rp_outcome_name(standing->outcome));
    rp_map_bool(map, "left_early", standing->left_early);
    rp_map_int(map, "score", standing->tally.score);
    rp_map_int(map, "kills", standing->tally.kills);
    rp_map_int(map, "deaths", standing->tally.deaths);
    rp_map_int(map, "damage_dealt", standing->tally.damage_dealt);
    rp_map_int(map, "damage_taken", standing->tally.damage_taken);
}

static void write_standing(rp_buffer *out, const rp_standing *standing)
{
    const rp_tally *tally = &standing->tally;
    rp_map map = rp_map_begin(out);
    rp_standing_describe(&map, standing);
    rp_map_int(&map, "longest_combo", tally->longest_combo);
    rp_map_int(&map, "criticals", tally->criticals);
    rp_map_int(&map, "reflections", tally->reflections);
    rp_map_end(&map);
}

static void write_feat(rp_buffer *out, const rp_feat *feat)
{
    rp_map map = rp_map_begin(out);
    rp_map_text(&map, "version", feat->version);
    rp_map_text(&map, "difficulty", feat->difficulty);
    rp_map_int(&map, "moves", feat->moves);
    rp_map_int(&map, "undos", feat->undos);
    rp_map_binary(&map, "solution", feat->solution);
    rp_map_end(&map);
}

static void write_usages(rp_buffer *out, const rp_finished_match *match)
{
    rp_write_array(out, match->usages.count);
    RP_EACH (const rp_usage, usage, &match->usages) {
        rp_map map = rp_map_begin(out);
        rp_map_int(&map, "account", usage->account);
        rp_map_text(&map, "kind", usage->kind);
        rp_map_text(&map, "thing", usage->thing);
        rp_map_int(&map, "uses", usage->uses);
        rp_map_int(&map, "hits", usage->hits);
        rp_map_int(&map, "damage", usage->damage);
        rp_map_int(&map, "kills", usage->kills);
        rp_map_end(&map);
    }
}

static void write_conducts(rp_buffer *out, const rp_finished_match *match)
{
    rp_array notable = rp_array_begin(out);
    RP_EACH (const rp_conduct, conduct, &match->conducts) {
        if (!rp_conduct_is_notable(conduct)) continue;
        rp_map map = rp_map_begin(rp_array_item(&notable));
        rp_map_int(&map, "account", conduct->account);
        rp_map_int(&map, "refusals", conduct->refusals);
        rp_map_int(&map, "samples", conduct->samples);
        rp_map_int(&map, "rewind_ms_sum", conduct->rewind_ms_sum);
        rp_map_int(&map, "overclaims", conduct->overclaims);
        rp_map_end(&map);
    }
    rp_array_end(&notable);
}

/* There can be thousands, so an account that repeats and a 0 are left out. */
static void write_dealings(rp_buffer *out, const rp_result *result)
{
    rp_write_array(out, result->dealings.count);
    RP_EACH (const rp_dealing, dealing, &result->dealings) {
        rp_map map = rp_map_begin(out);
        if (dealing == result->dealings.items || dealing->account != dealing[-1].account)
            rp_map_int(&map, "account", dealing->account);
        rp_map_text(&map, "goods", dealing->goods);
        rp_map_int(&map, "change", dealing->change);
        if (dealing->needed) rp_map_int(&map, "needed", dealing->needed);
        if (dealing->below) rp_map_int(&map, "below", dealing->below);
        rp_map_int(&map, "ceiling", dealing->ceiling);
        if (dealing->at_stake) rp_map_int(&map, "at_stake", dealing->at_stake);
        rp_map_end(&map);
    }
}

void rp_finished_match_write(rp_buffer *out, const rp_finished_match *match)
{
    const rp_result *result = match->result;
    rp_map map = rp_map_begin(out);
    rp_map_int(&map, "format", RP_FINISHED_MATCH_FORMAT);
    rp_map_int(&map, "id", match->id);
    rp_map_text(&map, "mode", match->mode);
    rp_map_int(&map, "mode_version", match->mode_version);
    rp_map_text(&map, "rules", match->rules);
    rp_map_binary(&map, "pack", (rp_bytes){match->pack_hash, RP_HASH_BYTES});
    rp_map_int(&map, "started_at", match->started_at);
    rp_map_int(&map, "ended_at", match->ended_at);
    rp_map_bool(&map, "is_ranked", match->is_ranked);
    if (match->is_recorded) rp_map_bool(&map, "is_recorded", true);
    rp_map_text(&map, "ending", result->ending);
    if (result->map) rp_map_text(&map, "map", result->map);
    rp_map_int(&map, "ticks", result->ticks);
    rp_map_bool(&map, "is_practice", result->is_practice);
    if (result->feat.version) write_feat(rp_map_key(&map, "feat"), &result->feat);
    rp_write_array(rp_map_key(&map, "standings"), result->standings.count);
    RP_EACH (const rp_standing, standing, &result->standings) write_standing(out, standing);
    if (result->dealings.count) write_dealings(rp_map_key(&map, "dealings"), result);
    if (result->next) rp_map_text(&map, "next", result->next);
    if (match->usages.count) write_usages(rp_map_key(&map, "usages"), match);
    if (match->conducts.count) write_conducts(rp_map_key(&map, "conducts"), match);
    rp_map_end(&map);
}

/* After a fault, reading goes on with harmless values, so check once, at the end. */
typedef struct {
    rp_pool *pool;
    const char *bad_key;
} reader;

static void require(reader *in, const char *key, bool condition)
{
    if (!condition && !in->bad_key) in->bad_key = key;
}

static const rp_object *get(reader *in, const rp_object *map, const char *key,
                            msgpack_object_type type)
{
    const rp_object *value = rp_object_get(map, key);
    require(in, key, rp_object_is(value, type));
    return rp_object_is(value, type) ? value : NULL;
}

static int64_t read_int(reader *in, const rp_object *map, const char *key, int64_t min, int64_t max)
{
    int64_t value = 0;
    require(in, key, rp_object_to_int(rp_object_get(map, key), min, max, &value));
    return value;
}

static int64_t read_count(reader *in, const rp_object *map, const char *key)
{
    return read_int(in, map, key, 0, INT64_MAX / 2);
}

static int32_t read_small(reader *in, const rp_object *map, const char *key)
{
    return (int32_t)read_int(in, map, key, 0, INT32_MAX);
}

static bool read_bool(reader *in, const rp_object *map, const char *key)
{
    const rp_object *value = get(in, map, key, MSGPACK_OBJECT_BOOLEAN);
    return value && value->via.boolean;
}

static rp_bytes copy_bytes(reader *in, const rp_object *value)
{
    rp_bytes bytes = rp_object_bytes(value);
    return (rp_bytes){
        rp_pool_copy(in->pool, bytes.size ? bytes.data : (const void *)"", bytes.size), bytes.size};
}

static const char *read_text(reader *in, const rp_object *map, const char *key)
{
    return (const char *)copy_bytes(in, get(in, map, key, MSGPACK_OBJECT_STR)).data;
}

static const char *read_text_or_null(reader *in, const rp_object *map, const char *key)
{
    return rp_object_get(map, key) ? read_text(in, map, key) : NULL;
}

static rp_outcome read_outcome(reader *in, const rp_object *map)
{
    for (rp_outcome outcome = RP_OUTCOME_NONE; outcome <= RP_OUTCOME_DRAW; outcome++)
        if (rp_object_is_text(rp_object_get(map, "outcome"), rp_outcome_name(outcome)))
            return outcome;
    require(in, "outcome", false);
    return RP_OUTCOME_NONE;
}

static void read_standing(reader *in, const rp_object *map, rp_standing *standing)
{
    rp_tally *tally = &standing->tally;
    standing->account = read_int(in, map, "account", -RP_ID_MAX, RP_ID_MAX);
    standing->side = read_small(in, map, "side");
    standing->outcome = read_outcome(in, map);
    standing->left_early = read_bool(in, map, "left_early");
    tally->score = read_count(in, map, "score");
    tally->kills = read_count(in, map, "kills");
    tally->deaths = read_count(in, map, "deaths");
    tally->damage_dealt = read_count(in, map, "damage_dealt");
    tally->damage_taken = read_count(in, map, "damage_taken");
    tally->longest_combo = read_count(in, map, "longest_combo");
    tally->criticals = read_count(in, map, "criticals");
    tally->reflections = read_count(in, map, "reflections");
}

/* An account that stood twice would fail in the database, and be tried again for ever. */
static void read_standings(reader *in, const rp_object *array, rp_result *result)
{
    size_t count = rp_object_count(array);
    rp_standing *standings = rp_pool_alloc(in->pool, count * sizeof *standings);
    for (size_t i = 0; i < count; i++) {
        read_standing(in, rp_object_at(array, i), &standings[i]);
        for (size_t earlier = 0; earlier < i; earlier++)
            require(in, "account", standings[earlier].account != standings[i].account);
    }
    result->standings.items = standings;
    result->standings.count = count;
}

static void read_feat(reader *in, const rp_object *map, rp_feat *feat)
{
    feat->version = read_text(in, map, "version");
    feat->difficulty = read_text(in, map, "difficulty");
    feat->moves = read_small(in, map, "moves");
    feat->undos = read_small(in, map, "undos");
    feat->solution = copy_bytes(in, get(in, map, "solution", MSGPACK_OBJECT_BIN));
}

static void read_dealings(reader *in, const rp_object *array, rp_result *result)
{
    result->dealings.count = rp_object_count(array);
    result->dealings.items = rp_pool_alloc(in->pool, result->dealings.count * sizeof(rp_dealing));
    int64_t account = 0;
    for (size_t i = 0; i < result->dealings.count; i++) {
        const rp_object *map = rp_object_at(array, i);
        if (i == 0 || rp_object_get(map, "account"))
            account = read_int(in, map, "account", -RP_ID_MAX, RP_ID_MAX);
        result->dealings.items[i] = (rp_dealing){
            account,
            read_text(in, map, "goods"),
            (int32_t)read_int(in, map, "change", -INT32_MAX, INT32_MAX),
            rp_object_get(map, "needed") ? read_small(in, map, "needed") : 0,
            rp_object_get(map, "below") ? read_small(in, map, "below") : 0,
            read_small(in, map, "ceiling"),
            rp_object_get(map, "at_stake") ? read_small(in, map, "at_stake") : 0,
        };
    }
}

static const rp_result *read_result(reader *in, const rp_object *map)
{
    rp_result *result = rp_pool_alloc(in->pool, sizeof *result);
    const rp_object *feat = rp_object_get(map, "feat");
    result->ending = read_text(in, map, "ending");
    result->map = read_text_or_null(in, map, "map");
    result->ticks = read_small(in, map, "ticks");
    result->is_practice = read_bool(in, map, "is_practice");
    if (feat) read_feat(in, feat, &result->feat);
    require(in, "map", result->map || !feat);
    read_standings(in, get(in, map, "standings", MSGPACK_OBJECT_ARRAY), result);
    read_dealings(in, rp_object_get(map, "dealings"), result);
    result->next = read_text_or_null(in, map, "next");
    return result;
}

static void read_usages(reader *in, const rp_object *array, rp_finished_match *match)
{
    match->usages.count = rp_object_count(array);
    rp_usage *usages = rp_pool_alloc(in->pool, match->usages.count * sizeof *usages);
    for (size_t i = 0; i < match->usages.count; i++) {
        const rp_object *map = rp_object_at(array, i);
        usages[i] = (rp_usage){read_count(in, map, "account"), read_text(in, map, "kind"),
                               read_text(in, map, "thing"),    read_count(in, map, "uses"),
                               read_count(in, map, "hits"),    read_count(in, map, "damage"),
                               read_count(in, map, "kills")};
    }
    match->usages.items = usages;
}

static void read_conducts(reader *in, const rp_object *array, rp_finished_match *match)
{
    match->conducts.count = rp_object_count(array);
    rp_conduct *conducts = rp_pool_alloc(in->pool, match->conducts.count * sizeof *conducts);
    for (size_t i = 0; i < match->conducts.count; i++) {
        const rp_object *map = rp_object_at(array, i);
        conducts[i] =
            (rp_conduct){read_count(in, map, "account"), read_count(in, map, "refusals"),
                         read_small(in, map, "samples"), read_count(in, map, "rewind_ms_sum"),
                         read_small(in, map, "overclaims")};
    }
    match->conducts.items = conducts;
}

static const rp_finished_match *read_match(reader *in, const rp_object *map)
{
    static const int64_t end_of_9999 = 253402300799; /* SQLite's last date */
    rp_finished_match *match = rp_pool_alloc(in->pool, sizeof *match);
    match->id = read_int(in, map, "id", 1, RP_ID_MAX);
    match->mode = read_text(in, map, "mode");
    match->mode_version = read_small(in, map, "mode_version");
    match->rules = read_text(in, map, "rules");
    rp_bytes hash = copy_bytes(in, rp_object_get(map, "pack"));
    require(in, "pack", hash.size == RP_HASH_BYTES);
    match->pack_hash = hash.data;
    match->started_at = read_int(in, map, "started_at", 0, end_of_9999);
    match->ended_at = read_int(in, map, "ended_at", 0, end_of_9999);
    match->is_ranked = read_bool(in, map, "is_ranked");
    match->is_recorded = rp_object_get(map, "is_recorded") && read_bool(in, map, "is_recorded");
    match->result = read_result(in, map);
    read_usages(in, rp_object_get(map, "usages"), match);
    read_conducts(in, rp_object_get(map, "conducts"), match);
    return match;
}

const rp_finished_match *rp_finished_match_read(rp_bytes encoded, rp_pool *pool, rp_error *error)
{
    rp_decoder decoder;
    rp_decoder_init(&decoder, VALUES_EXPECTED);
    const rp_object *map = rp_decode(&decoder, encoded, encoded.size, &(rp_refusal){0});
    reader in = {pool, NULL};
    int32_t format = read_small(&in, map, "format");
    const rp_finished_match *match = read_match(&in, map);
    rp_decoder_free(&decoder);

    if (!map)
        rp_error_set(error, "it is not MessagePack");
    else if (format > RP_FINISHED_MATCH_FORMAT)
        rp_error_set(error, "it is from a newer Riposte (format %d; this one knows up to %d)",
                     format, RP_FINISHED_MATCH_FORMAT);
    else if (in.bad_key)
        rp_error_set(error, "its '%s' is missing or wrong", in.bad_key);
    else
        return match;
    return NULL;
}

/* The top of the scenario format: its pack, rule set and seats. */
#include "server/content/characters.h"
#include "server/content/json_schema.h"
#include "server/sim/reading.h"

enum { DAY_SECONDS = 24 * 3600 };

int32_t rp_scenario_seat_named(const rp_scenario *scenario, const char *name)
{
    for (size_t i = 0; i < scenario->seats.count; i++) {
        const char *each = scenario->seats.items[i].name;
        if (each && strcmp(each, name) == 0) return (int32_t)i;
    }
    return RP_NO_SEAT;
}

int32_t rp_seat_resolve(rp_loader *loader, rp_node *name)
{
    const rp_scenario *scenario = rp_scenario_being_read(loader);
    if (!rp_loader_expect(loader, name, RP_NODE_SCALAR, "a seat's name")) return 0;
    int32_t number = rp_scenario_seat_named(scenario, name->text);
    if (number != RP_NO_SEAT) return number;
    rp_spelling spelling = {.written = name->text};
    RP_EACH (const rp_scenario_seat, seat, &scenario->seats)
        rp_spelling_consider(&spelling, seat->name);
    RP_FAULT(loader, name, "there is no '%.64s' in 'seats'%s", name->text,
             rp_spelling_hint(&spelling));
    return 0;
}

static void read_seat(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    (void)property;
    *(int32_t *)value = node ? rp_seat_resolve(loader, node) : 0;
}

const rp_form rp_form_seat = {sizeof(int32_t), read_seat, NULL, rp_text_describe};

static rp_picks read_picks(rp_loader *loader, rp_node *node, const rp_values *values,
                           const rp_kind *kind,
                           rp_verdict (*check)(const rp_rules *, const rp_picks *))
{
    rp_picks_check(loader, values, kind);
    if (!rp_key_is_sound(node, kind->name)) return rp_no_picks;
    rp_picks picks = rp_picks_of(values, kind, loader->catalog, NULL);
    rp_verdict verdict = check ? check(rp_scenario_being_read(loader)->rules, &picks) : RP_ACCEPTED;
    if (verdict.objection)
        RP_FAULT(loader, rp_node_about(node, kind->name), "%s", verdict.objection);
    return picks;
}

static void finish_seat(rp_loader *loader, rp_node *node, void *record)
{
    const rp_scenario *scenario = rp_scenario_being_read(loader);
    const rp_mode *mode = rp_mode_being_read(loader);
    rp_scenario_seat *seat = record;
    seat->node = node;
    if (seat->name[0] &&
        &scenario->seats.items[rp_scenario_seat_named(scenario, seat->name)] != seat)
        RP_FAULT(loader, rp_node_about(node, "name"), "another seat is called '%s'", seat->name);
    if (mode)
        seat->picks =
            read_picks(loader, node, &seat->loadout, &mode->schema->loadout, mode->check_loadout);
}

static const rp_property seat_properties[] = {
    {RP_KEY("name", rp_scenario_seat, name, "What the rest of the scenario calls it."),
     RP_TEXT(RP_LABEL_BYTES_MAX), .required = true},
    {RP_KEY("ai", rp_scenario_seat, is_ai, "The mode's AI plays it, and not the script."), RP_BOOL},
    {RP_KEY("loadout", rp_scenario_seat, loadout, "What it picks on joining, such as a party."),
     RP_VALUES},
    {RP_KEY("has", rp_scenario_seat, goods, "Its character's goods, where not as it starts."),
     RP_AMOUNTS("goods", 0, RP_GOODS_COUNT_MAX)},
    {RP_KEY("wears", rp_scenario_seat, worn,
            "Its character's equipment, if not what it starts with."),
     RP_LIST_OF(RP_REFERENCE("goods"), 0, RP_GOODS_MAX)},
};

static const rp_record seat_record = {"a seat", sizeof(rp_scenario_seat), NULL,
                                      RP_SLICE_OF(seat_properties), finish_seat};

/* It has gone into the pack before the rest is read. */
static void skip_content(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    (void)loader, (void)property, (void)node, (void)value;
}

static json_t *describe_content(const rp_property *property)
{
    (void)property;
    return rp_sections_describe();
}

static const rp_form content_form = {0, skip_content, NULL, describe_content};

static void check_win_rates(rp_loader *loader, rp_node *node, const rp_scenario *scenario)
{
    RP_EACH (const rp_wanted, rate, &scenario->win_rates) {
        rp_seat_resolve(loader, rate->node->key);
        if (!rate->is_number || rate->min > 100 || rate->max < 0)
            RP_FAULT(loader, rate->node, "a win rate is in percent, such as {min: 45, max: 55}");
    }
    if (scenario->win_rates.count > 0 && scenario->runs == 1 && rp_key_is_sound(node, "runs"))
        RP_FAULT(loader, rp_node_about(node, "win_rates"),
                 "'win_rates' needs 'runs', to say how many matches it takes to judge them");
}

/* A solution holds every hunter's moves from the very first. */
static void check_solver(rp_loader *loader, const rp_scenario *scenario)
{
    bool has_person = scenario->script.count > 0;
    RP_EACH (const rp_scenario_seat, seat, &scenario->seats) has_person |= !seat->is_ai;
    RP_EACH (const rp_scenario_seat, seat, &scenario->seats)
        if (seat->is_ai && has_person)
            RP_FAULT(
                loader, rp_node_about(seat->node, "ai"),
                "the solver plays alone, so every seat needs 'ai', and there can be no 'script'");
}

static void finish_scenario(rp_loader *loader, rp_node *node, void *record)
{
    rp_scenario *scenario = record;
    const rp_rules *rules = scenario->rules;
    if (scenario->format > RP_SCENARIO_FORMAT)
        RP_FAULT(loader, rp_node_about(node, "format"),
                 "format %d needs a newer Riposte; this one reads format %d", scenario->format,
                 RP_SCENARIO_FORMAT);
    check_win_rates(loader, node, scenario);
    if (!rules) return;

    if (rules->mode->solve) check_solver(loader, scenario);
    scenario->picks = read_picks(loader, node, &scenario->setup, &rules->mode->schema->setup,
                                 rules->mode->check_setup);
    int32_t seats = (int32_t)scenario->seats.count;
    if (seats > 0 && (seats < rules->players_min || seats > rules->players_max))
        RP_FAULT(loader, rp_node_about(node, "seats"), "'%s' is for %d to %d players, not %d",
                 rules->entry.id, rules->players_min, rules->players_max, seats);
}

#define KEY(key, member, help) RP_KEY(key, rp_scenario, member, help)

static const rp_property scenario_properties[] = {
    {KEY("format", format, "The version of the scenario format."),
     RP_NUMBER(rp_whole, 1, RP_AMOUNT_MAX), .required = true},
    {KEY("about", about, "What it shows."), RP_TEXT(1024)},
    {KEY("content", pack, "Entries to add to the pack, or to put in place of its own."),
     .form = &content_form},
    {KEY("rules", rules, "What is played."), RP_REFERENCE("rules"), .required = true},
    {KEY("setup", setup, "What is picked for the room, such as a level."), RP_VALUES},
    {KEY("seats", seats, "Who plays."), RP_LIST_OF(RP_RECORD(seat_record), 1, RP_SEATS_MAX),
     .required = true},
    {KEY("bodies", bodies, "Arena bodies to put in place once play has begun."),
     RP_LIST_OF(RP_RECORD(rp_placement_record), 0, RP_SEATS_MAX)},
    {KEY("script", script, "What the seats do, in order."),
     RP_LIST_OF(RP_RECORD(rp_step_record), 0, RP_ITEMS_MAX)},
    {KEY("seed", seed, "Of the first run; each further run takes the next."),
     RP_NUMBER(rp_whole, 0, INT32_MAX), .otherwise = 1},
    {KEY("runs", runs, "How many times it is played."), RP_NUMBER(rp_whole, 1, RP_RUNS_MAX),
     .otherwise = 1},
    {KEY("time_limit", time_limit_ticks, "An arena match of AI seats is stopped after this."),
     RP_NUMBER(rp_in_seconds, 0, DAY_SECONDS), .otherwise = 600},
    {KEY("expect", expect, "What must be true of each run, at its end."),
     RP_OPTIONAL(rp_expectation_record)},
    {KEY("win_rates", win_rates, "By seat, the percent of runs that it must win."), RP_VALUES},
};

static const rp_record scenario_record = {"a scenario", sizeof(rp_scenario), NULL,
                                          RP_SLICE_OF(scenario_properties), finish_scenario};

static void read_scenario(rp_scenario *scenario, rp_node *root, rp_faults *faults)
{
    const rp_catalog *catalog = &scenario->pack->catalog;
    rp_scenario_loader reader = {{.tables = &scenario->pool, .faults = faults, .catalog = catalog},
                                 scenario};
    rp_node sound = {0};
    RP_EACH (const rp_section, section, catalog)
        RP_EACH (const rp_entry *const, entry, &section->entries)
            rp_loader_declare(&reader.loader, section->name, &sound, *entry);
    rp_record_read(&reader.loader, &scenario_record, root, scenario);
    rp_loader_free(&reader.loader);
}

rp_scenario *rp_scenario_load(const rp_file *file, const char *pack_folder, rp_faults *faults,
                              rp_error *error)
{
    rp_scenario *scenario = rp_alloc(sizeof *scenario);
    scenario->file = rp_pool_copy(&scenario->pool, file->name, strlen(file->name));
    rp_node *root =
        rp_tree_parse(&(rp_file){scenario->file, file->content}, &scenario->pool, faults);
    if (root && faults->count == 0)
        scenario->pack =
            rp_pack_load_amended(pack_folder, rp_node_get(root, "content"), faults, error);
    if (scenario->pack) read_scenario(scenario, root, faults);
    if (scenario->pack && faults->count == 0) return scenario;

    if (faults->count > 0)
        rp_error_set(error, "%s cannot be played: %zu fault%s", file->name, faults->count,
                     faults->count == 1 ? "" : "s");
    rp_scenario_free(scenario);
    return NULL;
}

void rp_scenario_free(rp_scenario *scenario)
{
    if (!scenario) return;
    rp_pack_release(scenario->pack);
    rp_pool_free(&scenario->pool);
    free(scenario);
}

json_t *rp_scenario_json_schema(void)
{
    return rp_json_schema("A Riposte scenario", rp_record_describe(&scenario_record));
}

/* What holds in any match of any legal pack. Each is played twice over, with seats coming and
 * going, and one of the twins is saved and loaded all the time. */
#include "server/store/matches.h"
#include "proto/delta.h"
#include "server/game/arena/bodies.h"
#include "server/game/battle/schema.h"
#include "server/game/common/purse.h"
#include "server/game/puzzle/state.h"
#include "tests/support/busy_battle.h"
#include "tests/support/busy_puzzle.h"
#include "tests/support/expect.h"
#include "tests/support/seeds.h"
#include "tests/unit/generated/odd_packs.h"

#include <signal.h>
#include <unistd.h>

enum {
    STEPS = 300,
    MATCHES_PER_RULES = 3,
    /* A crowded match stops early, once its views have had so many entities in all. */
    ENTITIES_SEEN_MAX = 10000,
    EVENTS_PER_STEP_MAX = 500000,
    SEARCH_POSITIONS = 1000,
};

typedef struct {
    const char *mode;
    busy_player *player;
    /* Where undo has brought it, or -1 if that no longer says what the state is. May be NULL. */
    int32_t (*position)(const rp_match *match);
    void (*check_state)(const rp_match *match); /* may be NULL */
} game;

static unsigned seed;
static rp_decoder decoder;
static rp_buffer report; /* the seed and the pack that are in play */

static void print_report(void)
{
    if (report.size > 0 && write(STDERR_FILENO, report.data, report.size) < 0) return;
}

/* After a failed assert, or a sanitiser's finding. */
static void on_abort(int number)
{
    print_report();
    signal(number, SIG_DFL);
}

static void set_up(void)
{
    signal(SIGABRT, on_abort);
    rp_decoder_init(&decoder, ENTITIES_SEEN_MAX);
}

static void tear_down(void)
{
    print_report();
    rp_buffer_free(&report);
    rp_decoder_free(&decoder);
}

SUITE(generated, .init = set_up, .fini = tear_down);

/* Players */

static int32_t any_up_to(rp_random *whims, int32_t low, int32_t high)
{
    if (rp_random_chance(whims, 50)) return rp_random_between(whims, low, high);
    return rp_random_chance(whims, 50) ? low : high;
}

static rp_picks any_picks(const rp_rules *rules, const rp_kind *kind, rp_random *whims)
{
    enum { NUMBER_MAX = 24 };
    rp_picks picks = rp_no_picks;
    for (size_t i = 0; i < kind->fields.count; i++) {
        int32_t count = rp_catalog_range(rules->catalog, &kind->fields.items[i]);
        if (rp_random_chance(whims, 70))
            picks.fields[i] = rp_random_between(whims, 0, RP_MIN(count - 1, NUMBER_MAX));
    }
    return picks;
}

static void bring_any_character(rp_match *match, int64_t account, rp_random *whims)
{
    rp_character *character = rp_character_new(match->rules->catalog);
    for (size_t i = 0; i < character->goods->entries.count; i++) {
        int32_t most = rp_random_chance(whims, 70) ? 5 : rp_character_goods(character, i)->most;
        character->possessions[i].count = any_up_to(whims, 0, most);
        character->possessions[i].is_equipped = rp_random_chance(whims, 70);
    }
    rp_character_work_out(character);
    rp_match_bring(match, account, character);
    free(character);
}

/* There are few accounts, so that some come back. */
static void try_to_sit(rp_match *match, int seat, rp_random *whims)
{
    const rp_mode *mode = match->rules->mode;
    int64_t account = rp_random_between(whims, 1, 2 * match->seat_count);
    if (rp_random_chance(whims, 30)) account = -account;
    for (int other = 0; other < match->seat_count; other++)
        if (mode->occupant(match, other) == account) return;
    if (!mode->admits(match, account)) return;
    rp_picks loadout = any_picks(match->rules, &mode->schema->loadout, whims);
    if (mode->check_loadout && mode->check_loadout(match->rules, &loadout).objection)
        loadout = rp_no_picks;
    if (!rp_account_is_ai(account)) bring_any_character(match, account, whims);
    rp_match_seat(match, seat, account, &loadout);
}

static void come_or_go(busy_match *busy)
{
    rp_match *match = busy->match;
    int seat = rp_random_between(&busy->whims, 0, match->seat_count - 1);
    /* A player who is alone ends the match by going. */
    int32_t permille = match->seat_count == 1 ? 2 : rp_mode_has_turns(match->rules->mode) ? 8 : 30;
    if (match->rules->mode->occupant(match, seat)) {
        if (rp_random_between(&busy->whims, 0, 999) < permille) rp_match_leave(match, seat);
    } else if (rp_random_chance(&busy->whims, match->stage == RP_STAGE_WAITING ? 80 : 5)) {
        try_to_sit(match, seat, &busy->whims);
    }
}

/* Whatever the schema allows, though it seldom gives up. */
static void play_anything(rp_match *match, int seat, rp_random *whims)
{
    const rp_mode *mode = match->rules->mode;
    const rp_schema *schema = mode->schema;
    if (rp_mode_has_turns(mode)) {
        rp_choice choice = {any_up_to(whims, 0, (int32_t)schema->choices.count - 1)};
        const rp_kind *kind = &schema->choices.items[choice.kind];
        choice.picks = any_picks(match->rules, kind, whims);
        rp_match_preview(match, seat, match->tick, &choice, &(rp_preview){0});
        if (strcmp(kind->name, "give_up") != 0 || rp_random_chance(whims, 3))
            rp_match_choose(match, seat, match->tick, &choice);
        return;
    }
    rp_input input = {match->tick + 1, any_up_to(whims, 0, match->tick)};
    for (size_t i = 0; i < schema->input.count; i++)
        input.fields[i] = any_up_to(whims, schema->input.items[i].min, schema->input.items[i].max);
    mode->input(match, seat, &input);
}

/* A tick, or one attempt at a choice. */
static void play(busy_match *busy)
{
    rp_match *match = busy->match;
    const rp_mode *mode = match->rules->mode;
    if (match->stage == RP_STAGE_OVER) return;
    if (rp_mode_has_turns(mode)) {
        int seat = rp_random_between(&busy->whims, 0, match->seat_count - 1);
        if (mode->occupant(match, seat) > 0)
            (rp_random_chance(&busy->whims, 40) ? play_anything : busy->player)(match, seat,
                                                                                &busy->whims);
        return;
    }
    for (int seat = 0; seat < match->seat_count; seat++)
        if (mode->occupant(match, seat) > 0)
            (rp_random_chance(&busy->whims, 3) ? play_anything : busy->player)(match, seat,
                                                                               &busy->whims);
    rp_match_step(match);
}

/* What clients are sent */

/* Whether a field such as `hp_max` is no less than `hp`. */
static bool is_ceiling(const rp_kind *kind, const int32_t *values, size_t most)
{
    const char *name = kind->fields.items[most].name;
    for (size_t i = 0; i < most; i++)
        if (strncmp(kind->fields.items[i].name, name, strlen(name) - strlen("_max")) == 0)
            return values[i] <= values[most];
    return true;
}

static void check_fields(const rp_match *match, const rp_kind *kind, const int32_t *values)
{
    for (size_t i = 0; i < kind->fields.count; i++) {
        const rp_field *field = &kind->fields.items[i];
        int32_t count = rp_catalog_range(match->rules->catalog, field);
        bool fits = count == INT32_MAX ||
                    (values[i] >= (field->values ? 0 : RP_NO_ENTRY) && values[i] < count);
        if (strcmp(field->type, "bool") == 0) fits = values[i] == 0 || values[i] == 1;
        if (strcmp(field->type, "entity") == 0 ||
            has_word("health_max hp hp_max energy damage amount healed turns", field->name))
            fits &= values[i] >= 0;
        if (has_word("health_max hp_max sp_max", field->name)) fits &= is_ceiling(kind, values, i);
        if (!fits) cr_assert_fail("the %s of a %s is %d", field->name, kind->name, values[i]);
    }
}

/* Replaces `seen` with what it becomes by the delta. */
static void check_view(const rp_match *match, int seat, rp_view *seen)
{
    const rp_mode *mode = match->rules->mode;
    rp_view view = {0};
    mode->view(match, mode->has_private_views ? seat : RP_NO_SEAT, &view);
    RP_EACH (const rp_entity, entity, &view.entities) {
        HOLDS(entity->id > (entity == view.entities.items ? 0 : entity[-1].id));
        const int32_t *fields = rp_view_fields(&view, entity);
        check_fields(match, &mode->schema->entities.items[entity->kind], fields);
        if (mode->locate) mode->locate(match, entity->kind, fields);
    }
    if (mode->occupant(match, seat)) {
        rp_own own = {0};
        mode->own(match, seat, &own);
        check_fields(match, &mode->schema->own, own.fields);
    }

    rp_buffer delta = {0};
    rp_view rebuilt = {0};
    rp_delta_write(&delta, seen, &view);
    HOLDS(delta.size < RP_SERVER_MESSAGE_BYTES_MAX);
    const rp_object *read =
        rp_decode(&decoder, rp_buffer_bytes(&delta), delta.size, &(rp_refusal){0});
    HOLDS(read && rp_delta_apply(read, mode->schema, seen, &rebuilt));
    HOLDS(rp_view_checksum(&rebuilt) == rp_view_checksum(&view));
    rp_buffer_free(&delta);
    rp_view_free(&view);
    rp_view_free(seen);
    *seen = rebuilt;
}

static void check_events(const rp_match *match, const rp_events *of_twin)
{
    const rp_events *events = match->events;
    const rp_schema *schema = match->rules->mode->schema;
    HOLDS(events->count <= EVENTS_PER_STEP_MAX);
    HOLDS(events->count == of_twin->count);
    for (size_t i = 0; i < events->count; i++) {
        const rp_event *event = &events->items[i];
        HOLDS(memcmp(event, &of_twin->items[i], sizeof *event) == 0);
        HOLDS((size_t)event->kind < schema->events.count);
        check_fields(match, &schema->events.items[event->kind], event->fields);
    }
}

static void check_script(const rp_script *script)
{
    HOLDS(script->notes.count == 0); /* they are not saved */
    RP_EACH (rp_purse *const, purse, &script->purses) {
        const rp_character *brought = (*purse)->character;
        for (size_t i = 0; i < brought->goods->entries.count; i++) {
            const rp_goods *goods = rp_character_goods(brought, i);
            int32_t count = rp_purse_count(script, *purse, &goods->entry);
            HOLDS(count >= 0 && count <= RP_MAX(goods->most, brought->possessions[i].count));
        }
    }
}

/* What is stored */

static bool is_saved_as(rp_match *match, const rp_buffer *saved)
{
    rp_buffer again = {0};
    rp_match_save(match, &again);
    bool is_same = rp_bytes_equal(rp_buffer_bytes(&again), rp_buffer_bytes(saved));
    rp_buffer_free(&again);
    return is_same;
}

static void save_and_load(rp_match *steady, busy_match *jumpy)
{
    rp_buffer saved = {0};
    rp_match_save(jumpy->match, &saved);
    HOLDS(is_saved_as(steady, &saved));
    rp_match *loaded = rp_match_load(steady->rules, rp_buffer_bytes(&saved), jumpy->match->events);
    HOLDS(loaded != NULL);
    HOLDS(is_saved_as(loaded, &saved));
    rp_buffer_free(&saved);
    busy_end(jumpy);
    jumpy->match = loaded;
}

static void write_result(const rp_match *match, rp_buffer *out)
{
    rp_result result;
    rp_match_result(match, &result);
    rp_finished_match_write(
        out, &(rp_finished_match){1, "", 1, "", (uint8_t[RP_HASH_BYTES]){0}, .result = &result});
    rp_result_free(&result);
}

static void check_result(const rp_match *match, const rp_match *twin)
{
    rp_buffer written[3] = {0};
    write_result(match, &written[0]);
    write_result(twin, &written[1]);
    rp_pool pool = {0};
    rp_error error;
    const rp_finished_match *read =
        rp_finished_match_read(rp_buffer_bytes(&written[0]), &pool, &error);
    if (!read) cr_assert_fail("the result cannot be read: %s", error.text);
    rp_finished_match_write(&written[2], read);
    HOLDS(rp_bytes_equal(rp_buffer_bytes(&written[0]), rp_buffer_bytes(&written[1])));
    HOLDS(rp_bytes_equal(rp_buffer_bytes(&written[0]), rp_buffer_bytes(&written[2])));
    rp_pool_free(&pool);
    for (size_t i = 0; i < RP_COUNT(written); i++) rp_buffer_free(&written[i]);
}

/* Turns */

static bool has_gone_back(const rp_match *match)
{
    RP_EACH (const rp_event, event, match->events)
        if (has_word("undo redo restart",
                     match->rules->mode->schema->events.items[event->kind].name))
            return true;
    return false;
}

static void play_and_check_turn(const game *kind, busy_match *busy, uint64_t *hashes)
{
    rp_match *match = busy->match;
    int32_t tick = match->tick;
    size_t event_count = match->events->count;
    rp_buffer before = {0};
    rp_match_save(match, &before);
    if (kind->position(match) >= 0) hashes[kind->position(match)] = rp_match_hash(match);
    play(busy);
    if (match->tick == tick)
        HOLDS(match->events->count == event_count && is_saved_as(match, &before));
    else if (has_gone_back(match) && kind->position(match) >= 0 && match->stage != RP_STAGE_OVER)
        HOLDS(rp_match_hash(match) == hashes[kind->position(match)]);
    rp_buffer_free(&before);
}

static void check_solution_wins(const rp_match *played, const rp_solution *solution)
{
    rp_events events = {0};
    rp_random whims = {.seed = rp_seed_from_number(seed)};
    rp_match *match = rp_match_new(played->rules, &played->setup, &whims.seed, &events);
    for (int seat = 0; seat < match->seat_count; seat++) {
        bring_any_character(match, seat + 1, &whims);
        rp_match_seat(match, seat, seat + 1, NULL);
    }
    RP_EACH (const rp_seat_choice, next, &solution->choices)
        HOLDS(!rp_match_choose(match, next->seat, match->tick, &next->choice).objection);
    rp_result result;
    rp_match_result(match, &result);
    HOLDS(result.feat.version && (size_t)result.feat.moves == solution->choices.count);
    rp_result_free(&result);
    rp_match_free(match);
    free(events.items);
}

/* Its solution wins, and the players have not done what it calls impossible. */
static void check_solver(const rp_match *played)
{
    rp_solution solution = {0};
    played->rules->mode->solve(played->rules, &played->setup, &(rp_search_limits){SEARCH_POSITIONS},
                               &solution);
    if (solution.status == RP_SEARCH_SOLVED) check_solution_wins(played, &solution);
    rp_result result;
    rp_match_result(played, &result);
    if (result.feat.version) {
        HOLDS(solution.status != RP_SEARCH_UNSOLVABLE);
        HOLDS(solution.choices.count <= (size_t)result.feat.moves);
    }
    rp_result_free(&result);
    free(solution.choices.items);
}

/* Matches */

static busy_match begin(const game *kind, const rp_rules *rules, uint64_t number, rp_events *events)
{
    const rp_mode *mode = rules->mode;
    rp_random whims = {.seed = rp_seed_from_number(~number)};
    rp_picks setup = any_picks(rules, &mode->schema->setup, &whims);
    if (mode->check_setup && mode->check_setup(rules, &setup).objection) setup = rp_no_picks;
    rp_seed match_seed = rp_seed_from_number(number);
    rp_match *match = rp_match_new(rules, &setup, &match_seed, events);
    for (int seat = 0; seat < rules->players_min; seat++) try_to_sit(match, seat, &whims);
    return (busy_match){match, whims, kind->player};
}

/* Returns whether play began. */
static bool check_match(const game *kind, const rp_rules *rules, uint64_t number)
{
    rp_events events[2] = {0};
    busy_match steady = begin(kind, rules, number, &events[0]);
    busy_match jumpy = begin(kind, rules, number, &events[1]);
    rp_match *match = steady.match;
    uint64_t hashes[STEPS * RP_PUZZLE_HUNTERS_MAX] = {0};
    rp_view seen = {0};
    size_t entities_seen = 0;
    for (int step = 0; step < STEPS && entities_seen < ENTITIES_SEEN_MAX; step++) {
        come_or_go(&steady);
        come_or_go(&jumpy);
        if (kind->position)
            play_and_check_turn(kind, &steady, hashes);
        else
            play(&steady);
        play(&jumpy);
        check_events(match, &events[1]);
        if (match->script) check_script(match->script);
        if (kind->check_state) kind->check_state(match);
        if (events[0].count > 0 || step % 8 == 0)
            check_view(match, step % match->seat_count, &seen);
        if (step % 5 == 0) save_and_load(match, &jumpy);
        entities_seen += seen.entities.count;
        events[0].count = events[1].count = 0;
        if (match->stage == RP_STAGE_OVER) break;
    }
    save_and_load(match, &jumpy);
    check_result(match, jumpy.match);
    if (rules->mode->solve) check_solver(match);
    bool has_begun = match->stage != RP_STAGE_WAITING;

    rp_view_free(&seen);
    busy_end(&steady);
    busy_end(&jumpy);
    free(events[0].items);
    free(events[1].items);
    return has_begun;
}

static void check_packs(const game *kind, unsigned count)
{
    unsigned played = 0;
    rp_buffer yaml = {0};
    for (seed = first_seed(); seed <= last_seed(count); seed++) {
        rp_buffer_printf(&report, "with RIPOSTE_SEED=%u\n", seed);
        rp_pack *pack = odd_pack(kind->mode, seed, &yaml);
        rp_buffer_append(&report, rp_buffer_bytes(&yaml));
        bool has_begun = false;
        const rp_rules *rules;
        for (int32_t i = 0;
             pack && (rules = rp_catalog_at(&pack->catalog, "rules", i / MATCHES_PER_RULES)); i++)
            has_begun |= check_match(kind, rules, (uint64_t)seed << 8 | (uint64_t)i);
        played += has_begun;
        rp_pack_release(pack);
        report.size = 0;
    }
    rp_buffer_free(&yaml);
    cr_assert(getenv("RIPOSTE_SEED") || 2 * played > count, "only %u packs were played", played);
}

static void check_bodies(const rp_match *match)
{
    const rp_arena *arena = (const rp_arena *)match;
    RP_EACH (const rp_body, body, &arena->bodies) {
        if (!body->alive) continue;
        HOLDS(body->life.health > 0 && body->life.health <= body->health_max);
        HOLDS(body->life.energy_sixtieths <= body->type->energy * RP_TICK_HZ);
        HOLDS(rp_world_has_room(arena->world, rp_body_feet(body), body->type->size));
        HOLDS(!arena->world->plane || rp_body_feet(body).z == 0);
    }
}

static int32_t battle_position(const rp_match *match)
{
    rp_own own = {0};
    if (match->stage != RP_STAGE_PLAYING) return -1;
    match->rules->mode->own(match, 0, &own);
    return own.fields[RP_BATTLE_OWN_UNDOABLE];
}

/* Undo does not bring back a player who has gone. */
static int32_t puzzle_position(const rp_match *match)
{
    const rp_puzzle *puzzle = (const rp_puzzle *)match;
    bool is_whole = rp_puzzle_seats_present(puzzle) == rp_puzzle_all_seats(puzzle);
    return is_whole ? puzzle->world.moves : -1;
}

Test(generated, arenas)
{
    check_packs(&(game){"arena", play_arena, .check_state = check_bodies}, 6);
}

Test(generated, battles)
{
    check_packs(&(game){"battle", play_battle, battle_position}, 12);
}

Test(generated, puzzles)
{
    check_packs(&(game){"puzzle", play_puzzle, puzzle_position}, 6);
}

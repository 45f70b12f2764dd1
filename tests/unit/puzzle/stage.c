#include "tests/unit/puzzle/stage.h"

#include "tests/support/packs.h"

#include <sodium.h>

static const char base_pack[] =
    "pack: {format: 1, id: test}\n"
    "damage_types: {cut: {}, fire: {}}\n"
    "pieces:\n"
    "  hunter: {behaviour: hunter, symbol: '@', health: 3, damage: 1, damage_type: cut}\n"
    "  guard: {behaviour: patroller, symbol: p, damage: 1, damage_type: cut}\n"
    "  rat: {behaviour: rat, symbol: r, damage: 1, damage_type: cut}\n"
    "  sloth: {behaviour: rat, symbol: s, damage: 1, damage_type: cut, period: 99}\n"
    "  boss: {behaviour: boss, symbol: B, size: 2, health: 4, damage: 1, damage_type: cut}\n"
    "  dynamite: {behaviour: dynamite, symbol: '!', damage: 2, damage_type: fire, period: 3}\n"
    "  rubble: {behaviour: weak_wall, symbol: '%'}\n"
    "  crate: {behaviour: block, symbol: $}\n"
    "  key: {behaviour: key, symbol: k}\n"
    "  door: {behaviour: door, symbol: D, opened_by: key}\n"
    "  plate: {behaviour: switch, symbol: o}\n"
    "  gate: {behaviour: door, symbol: G, opened_by: plate}\n"
    "  stairs: {behaviour: exit, symbol: '>'}\n"
    "rules: {test: {mode: puzzle}}\n";

/* A void row, and then the exit. */
static const char distant_exit[] = "/ />";

rp_match *staged;

static rp_pack *pack;
static rp_events events;
static size_t events_told;
static rp_result result;
static int32_t hidden_rows;

static bool needs_exit(const char *drawing, const char *changes)
{
    return !strchr(drawing, '>') && !strstr(changes, "goal:");
}

const char *puzzle_pack_text(const char *drawing, const char *changes)
{
    char *rows =
        (char *)format_text("%s%s", drawing, needs_exit(drawing, changes) ? distant_exit : "");
    const char *quoted = "";
    while (rows) quoted = format_text("%s%s\\n", quoted, strsep(&rows, "/"));
    return merge_yaml(
        format_text("%slevels: {test: {goal: exit, drawing: \"%s\"}}\n", base_pack, quoted),
        changes);
}

void puzzle_end(void)
{
    rp_match_free(staged);
    rp_pack_release(pack);
    RP_LIST_FREE(&events);
    RP_LIST_FREE(&result.standings);
    staged = NULL;
    pack = NULL;
    events_told = 0;
    hidden_rows = 0;
}

void puzzle_open(rp_pack *compiled, const char *rules, const rp_picks *setup)
{
    puzzle_end();
    pack = compiled;
    staged =
        rp_match_new(rp_pack_rules(pack, rp_bytes_of_text(rules)), setup, &(rp_seed){0}, &events);
}

static void begin_on(rp_puzzle_difficulty difficulty, const char *drawing, const char *changes)
{
    rp_picks setup = rp_no_picks;
    int32_t hunters = 0;
    for (const char *c = drawing; *c; c++) hunters += *c == '@';
    setup.fields[RP_PUZZLE_SETUP_DIFFICULTY] = (int32_t)difficulty;
    setup.fields[RP_PUZZLE_SETUP_HUNTERS] = RP_MAX(hunters, 1);
    puzzle_open(compile_text(puzzle_pack_text(drawing, changes)), "test", &setup);
    hidden_rows = needs_exit(drawing, changes) ? 2 : 0;
    for (int seat = 0; seat < staged->seat_count; seat++)
        rp_match_seat(staged, seat, seat + 1, NULL);
    events_told = events.count;
}

void puzzle_begin(const char *drawing, const char *changes)
{
    begin_on(RP_PUZZLE_NORMAL, drawing, changes);
}

void puzzle_begin_hard(const char *drawing, const char *changes)
{
    begin_on(RP_PUZZLE_HARD, drawing, changes);
}

rp_choice puzzle_choice(char letter)
{
    static const char *const letters_of[] = {
        [RP_PUZZLE_CHOICE_MOVE] = "URDLM",  [RP_PUZZLE_CHOICE_WAIT] = ".",
        [RP_PUZZLE_CHOICE_LIGHT] = "urdl!", [RP_PUZZLE_CHOICE_UNDO] = "<",
        [RP_PUZZLE_CHOICE_REDO] = ">",      [RP_PUZZLE_CHOICE_RESTART] = "0",
        [RP_PUZZLE_CHOICE_GIVE_UP] = "q",   [RP_PUZZLE_CHOICE_CONSENT] = "y",
        [RP_PUZZLE_CHOICE_REFUSE] = "n",
    };
    for (size_t kind = 0; kind < RP_COUNT(letters_of); kind++) {
        const char *found = strchr(letters_of[kind], letter);
        if (!found) continue;
        rp_choice choice = {(int32_t)kind, rp_no_picks};
        if (found[1]) choice.picks.fields[0] = (int32_t)(found - letters_of[kind]);
        return choice;
    }
    cr_assert_fail("'%c' is no choice", letter);
    abort();
}

static rp_verdict choose_next(const char **letters, int64_t sequence)
{
    bool names_seat = **letters >= '1' && **letters <= '4';
    int seat = names_seat ? *(*letters)++ - '1' : RP_MAX(MATCH("turn"), 0);
    rp_choice choice = puzzle_choice(*(*letters)++);
    return rp_match_choose(staged, seat, sequence, &choice);
}

void puzzle_play(const char *letters)
{
    for (const char *rest = letters; *(rest += strspn(rest, " "));) {
        rp_verdict verdict = choose_next(&rest, staged->tick);
        if (verdict.objection)
            cr_assert_fail("the end of '%.*s' was refused: %s; the board is %s",
                           (int)(rest - letters), letters, verdict.objection, puzzle_picture());
    }
}

const char *puzzle_saved(void)
{
    rp_buffer saved = {0};
    rp_match_save(staged, &saved);
    char *hex = (char *)repeat_text("00", saved.size);
    sodium_bin2hex(hex, 2 * saved.size + 1, saved.data, saved.size);
    rp_buffer_free(&saved);
    return hex;
}

void puzzle_save_and_load(void)
{
    rp_buffer saved = {0};
    rp_match_save(staged, &saved);
    rp_match *loaded = rp_match_load(staged->rules, rp_buffer_bytes(&saved), &events);
    rp_buffer_free(&saved);
    cr_assert_not_null(loaded, "the saved match does not load");
    rp_match_free(staged);
    staged = loaded;
}

void puzzle_expect_refused(expectation at, int64_t sequence, const char *code, const char *cause)
{
    const char *before = puzzle_saved();
    size_t events_before = events.count;
    const char *letters = at.subject;
    rp_verdict verdict = choose_next(&letters, sequence);
    expect_text(at, verdict.objection ? rp_refusal_name(verdict.code) : "accepted", code);
    expect_contains(at, verdict.objection, cause);
    expect_text(at, puzzle_saved(), before);
    expect_equal(at, (int64_t)events.count, (int64_t)events_before);
}

static void draw_piece(char *picture, int32_t stride, const int32_t *fields)
{
    const rp_puzzle_kind *kind =
        rp_catalog_at(staged->rules->catalog, "pieces", fields[RP_PUZZLE_PIECE_TYPE]);
    char symbol = kind->symbol[0];
    if (fields[RP_PUZZLE_PIECE_STATUS] == RP_PUZZLE_STATUS_HELD) return;
    if (fields[RP_PUZZLE_PIECE_STATUS] == RP_PUZZLE_STATUS_DEAD) symbol = 'x';
    if (kind->behaviour == RP_PUZZLE_DOOR && !fields[RP_PUZZLE_PIECE_SOLID]) symbol = '_';
    int32_t size = fields[RP_PUZZLE_PIECE_SIZE];
    for (int32_t i = 0; i < size * size; i++) {
        char *cell = &picture[(fields[RP_PUZZLE_PIECE_Y] + i / size) * stride +
                              fields[RP_PUZZLE_PIECE_X] + i % size];
        if (fields[RP_PUZZLE_PIECE_SOLID] || *cell == '.') *cell = symbol;
    }
}

const char *puzzle_picture(void)
{
    int32_t stride = MATCH("width") + 1;
    int32_t height = MATCH("height");
    char *picture = (char *)repeat_text(format_text("%*s", stride, "/"), (size_t)height);
    rp_view view = {0};
    staged->rules->mode->view(staged, RP_NO_SEAT, &view);
    RP_EACH (const rp_entity, entity, &view.entities) {
        const int32_t *run = rp_view_fields(&view, entity);
        if (entity->kind != RP_PUZZLE_ENTITY_TERRAIN) continue;
        memset(&picture[run[RP_PUZZLE_TERRAIN_Y] * stride + run[RP_PUZZLE_TERRAIN_X]],
               run[RP_PUZZLE_TERRAIN_TILE] == RP_PUZZLE_WALL ? '#' : '.',
               (size_t)run[RP_PUZZLE_TERRAIN_LENGTH]);
    }
    RP_EACH (const rp_entity, entity, &view.entities)
        if (entity->kind == RP_PUZZLE_ENTITY_PIECE)
            draw_piece(picture, stride, rp_view_fields(&view, entity));
    rp_view_free(&view);
    picture[(height - hidden_rows) * stride - 1] = '\0';
    return picture;
}

static const rp_field *field_named(const rp_kind *kind, const char *name)
{
    RP_EACH (const rp_field, field, &kind->fields)
        if (strcmp(field->name, name) == 0) return field;
    cr_assert_fail("'%s' has no field '%s'", kind->name, name);
    abort();
}

static int32_t look_up(int32_t id, const char *name, const rp_field **field)
{
    rp_view view = {0};
    staged->rules->mode->view(staged, RP_NO_SEAT, &view);
    const rp_entity *entity = rp_view_find(&view, id);
    if (!entity) {
        cr_assert_fail("there is no entity %d in the view", id);
        abort();
    }
    const rp_kind *kind = &rp_puzzle_schema.entities.items[entity->kind];
    *field = field_named(kind, name);
    int32_t value = rp_view_fields(&view, entity)[*field - kind->fields.items];
    rp_view_free(&view);
    return value;
}

int32_t puzzle_seen(int32_t id, const char *field)
{
    return look_up(id, field, &(const rp_field *){NULL});
}

const char *puzzle_seen_word(int32_t id, const char *field)
{
    const rp_field *found;
    int32_t value = look_up(id, field, &found);
    return rp_catalog_word(staged->rules->catalog, found, value);
}

int32_t puzzle_own(int seat, const char *field)
{
    const rp_kind *kind = &rp_puzzle_schema.own;
    rp_own own = {0};
    staged->rules->mode->own(staged, seat, &own);
    return own.fields[field_named(kind, field) - kind->fields.items];
}

const rp_result *puzzle_result(void)
{
    free(result.standings.items);
    staged->rules->mode->result(staged, &result);
    return &result;
}

const char *puzzle_news(void)
{
    const char *text = "";
    for (; events_told < events.count; events_told++)
        text = format_text("%s%s%s", text, text[0] ? " " : "",
                           rp_puzzle_schema.events.items[events.items[events_told].kind].name);
    return text;
}

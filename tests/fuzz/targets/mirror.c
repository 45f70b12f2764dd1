/* A seated C client whose server may say anything: its schema, pack, updates and rosters, through
 * the mirror, the pacer and prediction. It has no socket. */
#include "clients/c/client.h"
#include "proto/schema.h"
#include "tests/fuzz/support/examples.h"
#include "tests/fuzz/support/footage.h"
#include "tests/fuzz/support/play.h"
#include "tests/fuzz/support/system.h"

#include <math.h>

/* The rest of a piece's first byte is the time until the next frame. */
enum { SCHEMA, PACK, UPDATE, POSTED_UPDATE, ROSTER, ROSTER_CHANGE, ACTIONS };
enum { FRAME_STEP_MS = 8 };

typedef struct {
    rp_client *client;
    const rp_pack *pack;
    const rp_rules *rules;
    int updates;
} game;

static const rp_object *object_of(const rp_value *value)
{
    return (const rp_object *)value;
}

static void sit(game *g, rp_bytes schema)
{
    rp_buffer out = {0};
    rp_map reply = rp_message_begin(&out, "reply", 1);
    rp_map_text(&reply, "rules", g->rules->entry.id);
    rp_map_int(&reply, "max_players", RP_SEATS_MAX);
    rp_map_binary(&reply, "secret", (rp_bytes){(uint8_t[RP_SECRET_BYTES]){0}, RP_SECRET_BYTES});
    rp_buffer_append(rp_map_key(&reply, "schema"), schema);
    rp_map_end(&reply);
    rp_value *message = rp_value_decode(out.data, out.size);
    rp_seat_end(g->client);
    g->client->seat.stage = RP_TAKING_SEAT;
    rp_seat_on_answer(g->client, object_of(message), false);
    rp_value_free(message);
    rp_buffer_free(&out);
}

/* Decoding is most of a short input's time, and nearly all use the same pack. */
static const rp_value *public_part_of(const rp_pack *pack)
{
    static const rp_pack *decoded;
    static rp_value *value;
    if (decoded == pack) return value;
    rp_value_free(value);
    decoded = pack;
    return value = rp_value_decode(pack->public_part.data, pack->public_part.size);
}

static void take_update(game *g, const rp_object *message, bool is_posted)
{
    rp_client *client = g->client;
    if (!client->seat.prediction) rp_client_predict(client, public_part_of(g->pack));
    const rp_notice *notice =
        is_posted ? rp_seat_on_posted_update(client, client->seat.mirror->epoch, message)
                  : rp_seat_on_update(client, message);
    g->updates += notice && notice->kind == RP_NOTICE_UPDATE;
    while (rp_seat_next_event(client)) continue;

    const rp_mirror *mirror = rp_client_mirror(client);
    for (size_t i = 0; i < rp_mirror_count(mirror); i++) {
        rp_mirrored entity = rp_mirror_at(mirror, i);
        FUZZ_REQUIRE(rp_mirror_find(mirror, entity.id).fields == entity.fields);
    }
}

static void draw_frame(game *g)
{
    rp_input intent = fuzz_any_input(g->rules->mode->schema);
    rp_client_input(g->client, intent.fields, RP_COUNT(intent.fields));
    const rp_scene *scene = rp_client_scene(g->client);
    for (size_t i = 0; scene && i < scene->count; i++) {
        const rp_figure *figure = &scene->figures[i];
        FUZZ_REQUIRE(isfinite(figure->x + figure->y + figure->z + figure->facing));
        FUZZ_REQUIRE(i == 0 || figure[-1].id <= figure->id);
    }
}

static void act(game *g, const fuzz_piece *piece)
{
    int action = piece->action % ACTIONS;
    rp_value *value = rp_value_decode(piece->bytes.data, piece->bytes.size);
    bool is_map = rp_value_type_of(value) == RP_VALUE_MAP;
    if (action == SCHEMA)
        sit(g, piece->bytes);
    else if (action == PACK && value)
        rp_client_predict(g->client, value);
    else if (action >= ROSTER && is_map)
        rp_roster_take(g->client, object_of(value), action == ROSTER_CHANGE);
    else if (value)
        take_update(g, object_of(value), action == POSTED_UPDATE);
    fuzz_time_pass(piece->action / ACTIONS * FRAME_STEP_MS);
    draw_frame(g);
    rp_value_free(value);
}

static bool run(const fuzz_input *input)
{
    game g = {.pack = fuzz_example_named(input->arguments[0])->pack};
    g.rules = rp_pack_rules(g.pack, rp_bytes_of_text(input->arguments[1]));
    if (!g.rules) return false;
    g.client = rp_client_new();
    g.client->lobby = rp_alloc(sizeof(rp_link));
    *g.client->lobby = (rp_link){.stage = RP_LINK_DOWN, .socket = -1};
    rp_decoder_init(&g.client->lobby->decoder, 1);

    rp_buffer schema = {0};
    rp_schema_write(&schema, g.rules->mode->schema);
    sit(&g, rp_buffer_bytes(&schema));
    rp_buffer_free(&schema);
    rp_bytes body = input->body;
    for (fuzz_piece piece = {0}; fuzz_piece_take(&body, &piece);)
        if (g.client->seat.stage == RP_SEATED) act(&g, &piece);
    rp_client_free(g.client);
    return g.updates > 1;
}

/* Seeds */

static void write_roster(rp_buffer *body, int action, int first_seat)
{
    rp_buffer out = {0};
    rp_map roster = rp_message_begin(&out, "roster", 0);
    rp_write_array(rp_map_key(&roster, "players"), 2);
    for (int seat = first_seat; seat < first_seat + 2; seat++) {
        rp_map player = rp_map_begin(&out);
        rp_map_int(&player, "seat", seat);
        rp_map_end(&player);
    }
    rp_write_array(rp_map_key(&roster, "gone"), 1);
    rp_write_int(&out, 0);
    rp_map_int(&roster, "leader", 1);
    fuzz_piece_write(body, action, rp_message_end(&roster));
    rp_buffer_free(&out);
}

static void write_updates(rp_buffer *body, const rp_rules *rules)
{
    enum { FIRST_STEPS = 90, UPDATES = 6, FRAME = 4 * ACTIONS };
    fuzz_footage footage;
    fuzz_footage_begin(&footage, rules);
    fuzz_piece_write(body, UPDATE + FRAME, fuzz_footage_next(&footage, FIRST_STEPS, true));
    for (int i = 0; i < UPDATES; i++)
        fuzz_piece_write(body, (i < UPDATES / 2 ? UPDATE : POSTED_UPDATE) + FRAME,
                         fuzz_footage_next(&footage, 2, true));
    fuzz_footage_free(&footage);
}

static void sow(fuzz_seeds *seeds)
{
    rp_buffer body = {0};
    RP_EACH (const fuzz_example, example, fuzz_examples()) {
        for (size_t i = 0; i < fuzz_rules_count(example->pack); i++) {
            const rp_rules *rules = fuzz_rules_at(example->pack, i);
            if (rp_mode_has_turns(rules->mode)) continue;
            write_updates(&body, rules);
            fuzz_seed(seeds, &body, "seat %s %s", example->name, rules->entry.id);
        }
    }

    const rp_pack *pack = fuzz_example_named("busy")->pack;
    for (size_t i = 0; i < fuzz_rules_count(pack); i++) {
        const rp_rules *rules = fuzz_rules_at(pack, i);
        rp_buffer schema = {0};
        rp_schema_write(&schema, rules->mode->schema);
        fuzz_piece_write(&body, SCHEMA, rp_buffer_bytes(&schema));
        rp_buffer_free(&schema);
        if (!rp_mode_has_turns(rules->mode))
            fuzz_piece_write(&body, PACK, rp_buffer_bytes(&pack->public_part));
        write_roster(&body, ROSTER, 0);
        write_roster(&body, ROSTER_CHANGE, 1);
        write_updates(&body, rules);
        fuzz_seed(seeds, &body, "seat busy %s", rules->entry.id);
    }
}

static const fuzz_form forms[] = {{"seat", FUZZ_MESSAGEPACK, run}};

const fuzz_target fuzz_mirror = {"mirror", RP_SLICE_OF(forms), sow};

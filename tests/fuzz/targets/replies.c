/* The C client, from logging in to a match's result, with a lobby and a room that may say anything;
 * the tables that riposte-admin prints; and the file of known keys. */
#include "clients/admin/print.h"
#include "clients/c/client.h"
#include "clients/c/known_keys.h"
#include "tests/fuzz/support/play.h"
#include "tests/fuzz/support/server.h"
#include "tests/fuzz/support/system.h"
#include "tests/support/wrap.h"

/* A piece is a message on one of the two links, or letters for what the client's user does. */
enum { FROM_LOBBY, FROM_ROOM, DEEDS, ACTIONS };
enum { NOTICES_MAX = 10000, WAIT_MS = 120, QUIET_ROUNDS = 3 };

static struct {
    rp_client *client; /* NULL between inputs, when links are real */
    const rp_rules *rules;
    int seatings;

    const rp_link *addressee;
    rp_bytes message;

    /* While a seed is being recorded. */
    fuzz_server *server;
    rp_buffer *seed;
} talk;

/* Links. A ticket may name any address, so these have no socket, and look up no name. */

static bool is_pretending(void)
{
    return talk.client && !talk.server;
}

static rp_link *new_pretence(void)
{
    rp_link *link = rp_alloc(sizeof *link);
    link->socket = -1;
    link->native.server_key = talk.client->seat.key;
    rp_decoder_init(&link->decoder, 1);
    return link;
}

WRAP(rp_link *, rp_link_connect, const rp_address *address, bool with_websocket)
{
    return is_pretending() ? new_pretence() : REAL(rp_link_connect)(address, with_websocket);
}

WRAP(rp_link *, rp_link_connect_again, rp_link *old)
{
    if (!is_pretending()) return REAL(rp_link_connect_again)(old);
    rp_link *link = new_pretence();
    link->native.server_key = old->native.server_key;
    return link;
}

WRAP(void, rp_link_send, rp_link *link, rp_bytes message)
{
    if (!is_pretending()) REAL(rp_link_send)(link, message);
}

static rp_link_news poll_pretence(rp_link *link, const rp_object **message)
{
    if (link->stage == RP_LINK_DOWN) return RP_LINK_FAILED;
    if (link->stage != RP_LINK_OPEN) {
        link->stage = RP_LINK_OPEN;
        return RP_LINK_OPENED;
    }
    if (link != talk.addressee) return RP_LINK_NOTHING;
    talk.addressee = NULL;
    *message = rp_decode(&link->decoder, talk.message, talk.message.size, &(rp_refusal){0});
    return *message ? RP_LINK_MESSAGE : RP_LINK_NOTHING;
}

WRAP(rp_link_news, rp_link_poll, rp_link *link, const rp_object **message)
{
    if (is_pretending()) return poll_pretence(link, message);
    rp_link_news news = REAL(rp_link_poll)(link, message);
    if (news == RP_LINK_MESSAGE && talk.seed) {
        rp_buffer heard = {0};
        rp_object_write(&heard, *message);
        fuzz_piece_write(talk.seed, link == talk.client->lobby ? FROM_LOBBY : FROM_ROOM,
                         rp_buffer_bytes(&heard));
        rp_buffer_free(&heard);
    }
    return news;
}

/* The client's user */

static void look_at(const rp_value *value)
{
    char text[8];
    rp_value_copy(value, text, sizeof text);
    rp_value_int(value);
    rp_value_float(value);
    for (size_t i = 0; i < rp_value_count(value); i++) {
        if (rp_value_type_of(value) == RP_VALUE_MAP) look_at(rp_value_key_at(value, i));
        look_at(rp_value_at(value, i));
    }
}

/* Returns whether there were any. */
static bool take_notices(void)
{
    int count = 0;
    for (const rp_notice *notice; (notice = rp_client_poll(talk.client));) {
        FUZZ_REQUIRE(++count < NOTICES_MAX && notice->code && notice->message);
        talk.seatings += notice->kind == RP_NOTICE_SEATED;
        look_at(notice->value);
    }
    return count > 0;
}

static void play(rp_client *client)
{
    const rp_schema *schema = talk.rules->mode->schema;
    rp_input intent = fuzz_any_input(schema);
    rp_client_input(client, intent.fields, RP_COUNT(intent.fields));
    rp_client_scene(client);
    if (schema->choices.count > 0)
        rp_client_choose(client, schema->choices.items[fuzz_any_choice(talk.rules).kind].name,
                         NULL);
}

static void break_link(rp_link *link)
{
    if (!link) return;
    RP_FAILURE_SET(&link->failure, "disconnected", "it broke");
    rp_link_take_down(link);
}

static void do_deed(uint8_t letter)
{
    rp_client *client = talk.client;
    const char *rules = talk.rules->entry.id;
    switch (letter) {
    case 'j': rp_client_join(client, rules); break;
    case 'q': rp_client_request(client, "queue", (rp_pair[]){{"rules", .text = rules}, {0}}); break;
    case 'f': rp_client_fetch_pack(client); break;
    case 'e': rp_client_predict(client, NULL); break;
    case 'p': play(client); break;
    case 'l': rp_client_leave(client); break;
    case 'a': rp_client_abandon(client); break;
    case 'b': break_link(rp_seat_link(client)); break;
    case 'B': break_link(client->lobby); break;
    case 'w': fuzz_time_pass(WAIT_MS); break;
    default: rp_client_list(client, NULL, 0);
    }
}

static void begin_talk(const char *address)
{
    talk.client = rp_client_new();
    rp_client_remember_keys_in(talk.client, NULL);
    rp_client_connect(talk.client, address, NULL);
    take_notices();
}

static bool end_talk(void)
{
    bool has_sat = talk.seatings > 0;
    rp_client_free(talk.client);
    memset(&talk, 0, sizeof talk);
    return has_sat;
}

static bool run_talk(const fuzz_input *input)
{
    const rp_pack *pack = fuzz_example_named(input->arguments[0])->pack;
    talk.rules = rp_pack_rules(pack, rp_bytes_of_text(input->arguments[1]));
    if (!talk.rules) return false;
    begin_talk("127.0.0.1:1");
    rp_bytes body = input->body;
    for (fuzz_piece piece = {0}; fuzz_piece_take(&body, &piece);) {
        int action = piece.action % ACTIONS;
        for (size_t i = 0; action == DEEDS && i < piece.bytes.size; i++)
            do_deed(piece.bytes.data[i]);
        talk.message = piece.bytes;
        talk.addressee = action == FROM_LOBBY  ? talk.client->lobby
                         : action == FROM_ROOM ? rp_seat_link(talk.client)
                                               : NULL;
        take_notices();
    }
    return end_talk();
}

/* Tables and known keys */

static bool run_table(const fuzz_input *input)
{
    rp_decoder decoder;
    rp_decoder_init(&decoder, 1);
    const rp_object *reply = rp_decode(&decoder, input->body, input->body.size, &(rp_refusal){0});
    bool has_table = rp_object_count(rp_object_get(reply, "columns")) > 0;
    for (rp_format format = 0; has_table && format <= RP_FORMAT_CSV; format++) {
        rp_print(stdout, reply, format);
        rp_print_stretch(stdout, reply, format, true);
    }
    rp_decoder_free(&decoder);
    return has_table;
}

/* Whatever else is in the file, a key that it has once trusted is then the only one. */
static bool run_known_keys(const fuzz_input *input)
{
    rp_path path = fuzz_file_write("known_servers", input->body);
    rp_error error;
    bool is_trusted =
        rp_known_keys_check(path.text, "host:1", &(rp_key){{1}}, &error) == RP_KEY_TRUSTED;
    FUZZ_REQUIRE(!is_trusted || rp_known_keys_check(path.text, "host:1", &(rp_key){{2}}, &error) ==
                                    RP_KEY_CHANGED);
    return is_trusted;
}

/* Seeds are what a real server says. */

static void converse(void)
{
    for (int quiet = 0; quiet < QUIET_ROUNDS; quiet = take_notices() ? 0 : quiet + 1)
        fuzz_server_settle(talk.server);
}

static void sow_talk(fuzz_seeds *seeds, fuzz_server *server, const char *rules, const char *deeds)
{
    rp_buffer body = {0};
    const fuzz_example *example = server->example;
    talk.server = server;
    talk.seed = &body;
    talk.rules = rp_pack_rules(example->pack, rp_bytes_of_text(rules));
    begin_talk(rp_address_format(&server->main.settings.address).text);
    converse();
    for (; *deeds; deeds++) {
        fuzz_piece_write(&body, DEEDS, (rp_bytes){(const uint8_t *)deeds, 1});
        do_deed((uint8_t)*deeds);
        converse();
    }
    end_talk();
    fuzz_server_free(server, NULL, NULL);
    fuzz_seed(seeds, &body, "talk %s %s", example->name, rules);
}

static void sow_table(fuzz_seeds *seeds, bool is_record)
{
    rp_buffer body = {0};
    rp_map reply = rp_message_begin(&body, "reply", 1);
    rp_map_bool(&reply, "record", is_record);
    rp_write_array(rp_map_key(&reply, "columns"), 3);
    rp_write_text(&body, "name");
    rp_write_text(&body, "score");
    rp_write_text(&body, "more");
    rp_write_array(rp_map_key(&reply, "rows"), 1);
    rp_write_array(&body, 3);
    rp_write_text(&body, "=\"\u5263\",\n");
    rp_write_float(&body, 0.5);
    rp_map more = rp_map_begin(&body);
    rp_map_binary(&more, "hash", rp_bytes_of_text("ab"));
    rp_map_int(&more, "count", -1);
    rp_map_end(&more);
    rp_map_end(&reply);
    fuzz_seed(seeds, &body, "table");
}

static void sow(fuzz_seeds *seeds)
{
    const fuzz_example *busy = fuzz_example_named("busy");
    sow_talk(seeds, fuzz_server_new(busy), "arena", "jewpwpl");
    sow_talk(seeds, fuzz_server_new(busy), "battle", "?qjppbwpa");
    sow_talk(seeds, fuzz_server_new(busy), "puzzle_alone", "Bwjpplja");
    sow_talk(seeds, fuzz_cluster_new(busy), "arena", "wwwjwpbwBwl");
    sow_talk(seeds, fuzz_cluster_new(busy), "puzzle_alone", "wwwjpfbwa");
    sow_table(seeds, false);
    sow_table(seeds, true);

    rp_buffer body = {0};
    rp_buffer_printf(&body, "other:2 x25519 %s\n", rp_key_format(&(rp_key){{3}}).text);
    fuzz_seed(seeds, &body, "known-keys");
    static const char *const words[] = {"reply",  "error",  "matched",     "unseated",
                                        "missed", "kicked", "reloaded",    "result",
                                        "void",   "code",   "room_closed", "unavailable"};
    for (size_t i = 0; i < RP_COUNT(words); i++) {
        rp_write_text(&body, words[i]);
        fuzz_word(seeds, rp_buffer_bytes(&body));
        rp_buffer_free(&body);
    }
    fuzz_words(seeds, "host:1 x25519");
}

static const fuzz_form forms[] = {
    {"talk", FUZZ_MESSAGEPACK, run_talk},
    {"table", FUZZ_MESSAGEPACK, run_table},
    {"known-keys", FUZZ_BYTES, run_known_keys},
};

const fuzz_target fuzz_replies = {"replies", RP_SLICE_OF(forms), sow};

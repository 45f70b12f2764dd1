#include "tests/fuzz/support/script.h"

#include "clients/admin/running.h"
#include "proto/input.h"
#include "proto/motion/vector.h"
#include "tests/fuzz/support/play.h"
#include "tests/fuzz/support/system.h"

#include <ctype.h>
#include <inttypes.h>

enum {
    WORK_MAX = 600, /* turns of the loop, each of which is about one request or one tick */
    PLAYS_MAX = 40,
    WAIT_MS_MAX = 120000,
    IDLE_ROUNDS_MAX = 6000, /* a minute */
};

/* Lets the server work until it has answered everyone. */
static void settle(fuzz_stage *stage)
{
    stage->work_left--;
    for (int idle_rounds = 0;;) {
        fuzz_server_settle(stage->server);
        bool has_news = false;
        bool is_waiting = false;
        for (size_t i = 0; i < RP_COUNT(stage->clients); i++) {
            has_news |= fuzz_client_read(&stage->clients[i]);
            is_waiting |= fuzz_client_is_waiting(&stage->clients[i]);
        }
        if (!is_waiting) return;
        if (has_news) continue;
        FUZZ_REQUIRE(++idle_rounds < IDLE_ROUNDS_MAX && "every request is answered");
        fuzz_server_idle(stage->server, idle_rounds);
    }
}

static void pass_time(fuzz_stage *stage, int64_t ms)
{
    while (ms > 0 && stage->work_left > 0) {
        int64_t next_ms = RP_CLAMP(uv_backend_timeout(&stage->server->loop), 1, ms);
        fuzz_time_pass(next_ms);
        ms -= next_ms;
        settle(stage);
    }
}

static void hang_up(void *context)
{
    fuzz_stage *stage = context;
    for (size_t i = 0; i < RP_COUNT(stage->clients); i++) {
        fuzz_client_read(&stage->clients[i]);
        fuzz_client_drop(&stage->clients[i]);
    }
}

static bool reach(fuzz_stage *stage, fuzz_client *client)
{
    if (client->link) return true;
    fuzz_server *server = stage->server;
    fuzz_client_connect(client, client->transport == FUZZ_WEBSOCKET ? fuzz_host_of_rooms(server)
                                                                    : &server->main);
    settle(stage);
    return client->link != NULL;
}

/* Playing */

static void send_input(const fuzz_client *client, const rp_room *room)
{
    rp_input input = fuzz_any_input(room->rules->mode->schema);
    input.tick = room->match->tick + 1 + (int32_t)fuzz_below(3);
    input.seen_tick = (int32_t)fuzz_below((size_t)input.tick + 1);
    rp_buffer out = {0};
    rp_inputs_write(&out, &input, 1);
    rp_link_send(client->link, rp_buffer_bytes(&out));
    rp_buffer_free(&out);
}

static void send_choice(fuzz_client *client, const rp_room *room)
{
    rp_choice choice = fuzz_any_choice(room->rules);
    const rp_kind *kind = &room->rules->mode->schema->choices.items[choice.kind];
    json_t *with = json_object();
    for (size_t i = 0; i < kind->fields.count; i++)
        if (choice.picks.fields[i] != RP_UNPICKED)
            json_object_set_new(with, kind->fields.items[i].name,
                                json_integer(choice.picks.fields[i]));
    json_t *request =
        json_pack("{si ss so}", "sequence", room->match->tick, "choice", kind->name, "with", with);
    fuzz_client_ask(client, fuzz_below(8) ? "choose" : "preview", request);
    json_decref(request);
}

/* Being refused is what random play is about, so that is not counted. */
static void play(fuzz_stage *stage, fuzz_client *client, long count)
{
    int refusals = client->refusals;
    for (long i = 0; i < RP_MIN(count, PLAYS_MAX) && client->link; i++) {
        const rp_room *room =
            rp_rooms_find(&fuzz_host_of_rooms(stage->server)->parts.rooms, client->room);
        if (!room) break;
        if (rp_room_has_turns(room))
            send_choice(client, room);
        else
            send_input(client, room);
        fuzz_time_pass(1000 / RP_TICK_HZ + 1);
        settle(stage);
    }
    client->refusals = refusals;
}

/* Steps */

/* "ROOM2" stands for the room that client 2 was last seated in. */
static json_t *read_word(const fuzz_stage *stage, const char *word)
{
    bool is_room = strncmp(word, "ROOM", 4) == 0 && isdigit((unsigned char)word[4]);
    return is_room ? json_sprintf("%" PRId64, stage->clients[(word[4] - '0') % FUZZ_PLAYERS].room)
                   : json_string(word);
}

static void type_command(const fuzz_stage *stage, fuzz_client *client, char *line)
{
    rp_words words = {0};
    rp_line_split(line, &words);
    json_t *array = json_array();
    RP_EACH (const char *const, word, &words) json_array_append_new(array, read_word(stage, *word));
    json_t *request = json_pack("{so}", "words", array);
    fuzz_client_ask(client, "admin", request);
    json_decref(request);
    free((void *)words.items);
}

static void send_request(fuzz_client *client, char *line)
{
    char *rest = line + strcspn(line, " ");
    json_t *parameters = json_loads(rest, JSON_DISABLE_EOF_CHECK, NULL);
    *rest = '\0';
    fuzz_client_ask(client, line, parameters);
    json_decref(parameters);
}

static char *after(char *line, const char *prefix)
{
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

static void take_client_step(fuzz_stage *stage, fuzz_client *client, char *line)
{
    char *rest;
    if (after(line, " drop"))
        fuzz_client_drop(client);
    else if ((rest = after(line, " play ")))
        play(stage, client, strtol(rest, NULL, 10));
    else if ((rest = after(line, "> ")) && reach(stage, client))
        type_command(stage, client, rest);
    else if ((rest = after(line, " ")) && reach(stage, client))
        send_request(client, rest);
}

static void take_step(fuzz_stage *stage, char *line)
{
    enum { RESTART_WORK = 100 };
    char *rest;
    if ((rest = after(line, "wait "))) {
        pass_time(stage, RP_MIN(strtol(rest, NULL, 10), WAIT_MS_MAX));
    } else if (after(line, "restart")) {
        stage->work_left -= RESTART_WORK;
        fuzz_server_restart(stage->server, hang_up, stage);
    } else if (isdigit((unsigned char)line[0])) {
        take_client_step(stage, &stage->clients[(line[0] - '0') % FUZZ_PLAYERS], line + 1);
    } else if (line[0] == '>') {
        take_client_step(stage, &stage->clients[FUZZ_PLAYERS], line);
    }
}

void fuzz_stage_perform(fuzz_stage *stage, rp_bytes script)
{
    while (script.size > 0 && stage->work_left > 0) {
        rp_bytes line = rp_bytes_take_line(&script);
        bool is_held_back = line.size > 0 && line.data[line.size - 1] == '&';
        char *text = memcpy(rp_alloc(line.size + 1), line.data, line.size - is_held_back);
        take_step(stage, text);
        free(text);
        if (!is_held_back) settle(stage);
    }
}

static void open_stage(fuzz_stage *stage, fuzz_server *server)
{
    static const fuzz_transport transports[] = {FUZZ_NATIVE, FUZZ_NATIVE, FUZZ_WEBSOCKET,
                                                FUZZ_WEBSOCKET, FUZZ_ADMIN_SOCKET};
    *stage = (fuzz_stage){server, .work_left = WORK_MAX};
    for (size_t i = 0; i < RP_COUNT(stage->clients); i++)
        stage->clients[i] = (fuzz_client){transports[i], &stage->shared};
}

void fuzz_stage_open(fuzz_stage *stage, const fuzz_example *example)
{
    open_stage(stage, fuzz_server_new(example));
}

void fuzz_stage_open_cluster(fuzz_stage *stage, const fuzz_example *example)
{
    open_stage(stage, fuzz_cluster_new(example));
}

bool fuzz_stage_close(fuzz_stage *stage)
{
    int balance = 0;
    for (size_t i = 0; i < RP_COUNT(stage->clients); i++)
        balance += stage->clients[i].replies - stage->clients[i].refusals;
    fuzz_server_free(stage->server, hang_up, stage);
    for (size_t i = 0; i < RP_COUNT(stage->clients); i++) fuzz_client_free(&stage->clients[i]);
    fuzz_memory_free(&stage->shared);
    return balance > 0;
}

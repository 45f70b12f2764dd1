#include "tests/fuzz/support/client.h"

#include "clients/admin/print.h"
#include "proto/guard.h"
#include "proto/write.h"

#include <sys/socket.h>

enum { FACTS_MAX = 256, DEPTH_MAX = 8 };

/* Memory */

static fuzz_fact *recall(const fuzz_memory *memory, const char *key)
{
    RP_EACH (fuzz_fact, fact, memory)
        if (strcmp(fact->key, key) == 0) return fact;
    return NULL;
}

static void note(fuzz_memory *memory, const char *key, const rp_object *value)
{
    fuzz_fact *fact = recall(memory, key);
    if (!fact && memory->count == FACTS_MAX) return;
    if (!fact) {
        fact = memset(RP_LIST_ADD(memory), 0, sizeof *fact);
        snprintf(fact->key, sizeof fact->key, "%s", key);
    }
    fact->value.size = 0;
    rp_object_write(&fact->value, value);
}

/* The inner values first, so that a message's own keys outlast those of its lists. */
static void note_all(fuzz_client *client, const rp_object *value)
{
    for (size_t i = 0; i < rp_object_count(value); i++) note_all(client, rp_object_at(value, i));
    if (!rp_object_is(value, MSGPACK_OBJECT_MAP)) return;
    const msgpack_object_kv *pairs = value->via.map.ptr;
    for (size_t i = 0; i < value->via.map.size; i++)
        if (!rp_object_is_text(&pairs[i].key, "schema")) note_all(client, &pairs[i].val);
    for (size_t i = 0; i < value->via.map.size; i++) {
        char key[sizeof(((fuzz_fact *)0)->key)];
        if (!rp_object_copy_text(&pairs[i].key, key, sizeof key) || strcmp(key, "schema") == 0)
            continue;
        note(&client->own, key, &pairs[i].val);
        note(client->shared, key, &pairs[i].val);
    }
}

void fuzz_memory_free(fuzz_memory *memory)
{
    RP_EACH (fuzz_fact, fact, memory) rp_buffer_free(&fact->value);
    RP_LIST_FREE(memory);
}

/* Connecting */

void fuzz_client_connect(fuzz_client *client, const fuzz_process *host)
{
    client->link =
        client->transport == FUZZ_ADMIN_SOCKET
            ? rp_link_connect_admin(host->settings.data.text)
            : rp_link_connect(&host->settings.address, client->transport == FUZZ_WEBSOCKET);
    /* Or closed connections would soon hold every port. */
    setsockopt(client->link->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
               sizeof(struct linger));
}

void fuzz_client_drop(fuzz_client *client)
{
    rp_link_free(client->link);
    client->link = NULL;
    RP_LIST_FREE(&client->unanswered);
    RP_LIST_FREE(&client->optional);
}

void fuzz_client_free(fuzz_client *client)
{
    fuzz_client_drop(client);
    fuzz_memory_free(&client->own);
}

/* Asking */

static void write_value(const fuzz_client *client, rp_buffer *out, json_t *value, int depth);

static void write_pairs(const fuzz_client *client, rp_map *map, json_t *object, int depth)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        write_value(client, rp_map_key(map, key), value, depth + 1);
    rp_map_end(map);
}

static void write_text(const fuzz_client *client, rp_buffer *out, const char *text)
{
    const fuzz_memory *memory = text[0] == '$'   ? &client->own
                                : text[0] == '^' ? client->shared
                                                 : NULL;
    const fuzz_fact *fact = memory ? recall(memory, text + 1) : NULL;
    if (fact)
        rp_buffer_append(out, rp_buffer_bytes(&fact->value));
    else if (memory)
        rp_write_nil(out);
    else
        rp_write_text(out, text);
}

static void write_value(const fuzz_client *client, rp_buffer *out, json_t *value, int depth)
{
    switch (depth < DEPTH_MAX ? json_typeof(value) : JSON_NULL) {
    case JSON_OBJECT: {
        rp_map map = rp_map_begin(out);
        write_pairs(client, &map, value, depth);
        break;
    }
    case JSON_ARRAY:
        rp_write_array(out, json_array_size(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            write_value(client, out, json_array_get(value, i), depth + 1);
        break;
    case JSON_STRING: write_text(client, out, json_string_value(value)); break;
    case JSON_INTEGER: rp_write_int(out, json_integer_value(value)); break;
    case JSON_REAL: rp_write_float(out, json_real_value(value)); break;
    case JSON_TRUE:
    case JSON_FALSE: rp_write_bool(out, json_is_true(value)); break;
    case JSON_NULL: rp_write_nil(out); break;
    }
}

/* These two have no reply, and what fails the guard has no id to be answered by. */
static bool calls_for_answer(const char *type, rp_bytes message)
{
    return strcmp(type, "keepalive") != 0 && strcmp(type, "resync") != 0 &&
           rp_guard(message, RP_REQUEST_VALUES_MAX, &(rp_refusal){0});
}

void fuzz_client_ask(fuzz_client *client, const char *type, json_t *parameters)
{
    rp_buffer out = {0};
    rp_map request = rp_message_begin(&out, type, ++client->last_request);
    write_pairs(client, &request, parameters, 0);
    if (calls_for_answer(type, rp_buffer_bytes(&out)))
        *RP_LIST_ADD(&client->unanswered) = client->last_request;
    else
        *RP_LIST_ADD(&client->optional) = client->last_request;
    rp_link_send(client->link, rp_buffer_bytes(&out));
    rp_buffer_free(&out);
}

/* Reading */

static bool cross_off(fuzz_requests *requests, int64_t id)
{
    RP_EACH (int64_t, request, requests) {
        if (*request != id) continue;
        *request = requests->items[--requests->count];
        return true;
    }
    return false;
}

static void take_message(fuzz_client *client, const rp_object *message)
{
    if (!rp_object_is(message, MSGPACK_OBJECT_MAP)) return;
    bool is_reply = rp_object_is_text(rp_object_get(message, "type"), "reply");
    bool is_refusal = rp_object_is_text(rp_object_get(message, "type"), "error");
    int64_t id = is_reply || is_refusal ? rp_object_int_or(rp_object_get(message, "id"), 0) : 0;
    FUZZ_REQUIRE(!id || cross_off(&client->unanswered, id) || cross_off(&client->optional, id));
    client->replies += is_reply;
    client->refusals += is_refusal;

    if (is_refusal) {
        /* This is how the console says that its worker has crashed. */
        rp_bytes why = rp_object_bytes(rp_object_get(message, "message"));
        FUZZ_REQUIRE(!rp_bytes_equal(why, rp_bytes_of_text("the query was cut short")));
        FUZZ_REQUIRE(!rp_bytes_equal(why, rp_bytes_of_text("the backup was cut short")));
    } else if (rp_object_get(message, "columns")) {
        for (rp_format format = 0; format <= RP_FORMAT_CSV; format++)
            rp_print(stdout, message, format);
    } else {
        note_all(client, message);
    }
    if (is_reply && rp_object_get(message, "secret"))
        client->room = rp_object_int_or(rp_object_get(message, "room"), 0);
}

bool fuzz_client_read(fuzz_client *client)
{
    bool has_news = false;
    while (client->link) {
        const rp_object *message;
        client->link->is_drained = false;
        rp_link_news news = rp_link_poll(client->link, &message);
        if (news == RP_LINK_NOTHING) break;
        has_news = true;
        if (news == RP_LINK_MESSAGE) take_message(client, message);
        if (news != RP_LINK_FAILED) continue;
        if (strcmp(client->link->failure.code, "protocol") == 0)
            fuzz_fail(__FILE__, __LINE__, client->link->failure.why.text);
        fuzz_client_drop(client);
    }
    return has_news;
}

#include "server/admin/rows.h"

#include "server/room/monitor.h"
#include "server/sim/values.h"

#include <sodium.h>
#include <time.h>
#include <utlist.h>

enum { PAGE_BYTES = 32 * 1024, HASH_BYTES_SHOWN = 6 };

const char *const rp_live_table_names[RP_LIVE_TABLES] = {"live_nodes", "live_rooms", "live_players",
                                                         "live_sessions", "live_entities"};

void rp_row_add_pack_hash(rp_map *row, const rp_pack *pack)
{
    char hex[2 * HASH_BYTES_SHOWN + 1];
    rp_map_text(row, "pack_hash", sodium_bin2hex(hex, sizeof hex, pack->hash, HASH_BYTES_SHOWN));
}

/* A private room's code is left out: it would let the reader in. */
static void add_room(rp_array *rows, rp_room *room)
{
    int64_t lagging = 0;
    const rp_seat *seat;
    DL_FOREACH (room->audience, seat) lagging += rp_seat_is_congested(seat);
    rp_room_pace pace = rp_monitor_pace(rp_monitor_of(room));

    rp_map row = rp_map_begin(rp_array_item(rows));
    rp_map_int(&row, "id", room->id);
    rp_map_text(&row, "mode", room->rules->mode->name);
    rp_map_text(&row, "rules", room->rules->entry.id);
    rp_map_text(&row, "stage", rp_stage_names[room->match->stage]);
    rp_map_int(&row, "players", room->seated);
    rp_map_int(&row, "max_players", room->match->seat_count);
    rp_map_int(&row, "away", room->away);
    rp_map_int(&row, "ai_players", room->ai_players);
    rp_map_int(&row, "spectators", room->spectators);
    rp_map_bool(&row, "is_private", room->facts.code.text[0]);
    rp_map_bool(&row, "is_ranked", room->facts.is_ranked);
    rp_map_int(&row, "tick", room->match->tick);
    rp_map_int(&row, "age_s", time(NULL) - room->facts.created_at);
    rp_row_add_pack_hash(&row, room->pack);
    rp_map_int(&row, "events_per_s", pace.events_per_s);
    rp_map_int(&row, "bytes_per_s", pace.bytes_per_s);
    rp_map_int(&row, "lagging", lagging);
    rp_map_int(&row, "saves_waiting", room->saves_begun - room->saves_stored);
    rp_map_end(&row);
}

static void add_player(rp_array *rows, rp_monitor *monitor, const rp_seat *seat)
{
    rp_usage usage = rp_monitor_usage(monitor, seat);
    rp_conduct conduct = rp_monitor_conduct(monitor, seat);
    rp_map row = rp_map_begin(rp_array_item(rows));
    rp_map_int(&row, "account_id", seat->account.id);
    rp_map_text(&row, "name", seat->account.name);
    rp_map_int(&row, "room_id", seat->room->id);
    rp_map_int(&row, "seat", seat->number);
    rp_map_bool(&row, "is_away", !seat->outlet);
    rp_map_int(&row, "uses", usage.uses);
    rp_map_int(&row, "hits", usage.hits);
    rp_map_int(&row, "damage", usage.damage);
    rp_map_int(&row, "kills", usage.kills);
    rp_map_int(&row, "refusals", conduct.refusals);
    if (seat->inbox.round_trip.is_measured)
        rp_map_int(&row, "round_trip_ms", seat->inbox.round_trip.mean_us / 1000);
    if (conduct.samples) {
        rp_map_int(&row, "rewind_ms", rp_conduct_rewind_ms(&conduct));
        rp_map_int(&row, "overclaimed_percent", rp_conduct_overclaimed_percent(&conduct));
    }
    rp_map_end(&row);
}

static void add_players(rp_array *rows, rp_room *room)
{
    rp_monitor *monitor = rp_monitor_of(room);
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i] && !rp_account_is_ai(room->seats[i]->account.id))
            add_player(rows, monitor, room->seats[i]);
}

/* As a designer would give them: ids, names, metres and degrees. */
static void write_fields(rp_buffer *out, const rp_rules *rules, const rp_kind *kind,
                         const int32_t *values)
{
    rp_map fields = rp_map_begin(out);
    for (size_t i = 0; i < kind->fields.count; i++) {
        const rp_field *field = &kind->fields.items[i];
        rp_shown shown = rp_show(&(rp_labels){rules}, field, values[i]);
        switch (shown.sort) {
        case RP_SHOWN_NONE: break;
        case RP_SHOWN_TRUTH: rp_map_bool(&fields, field->name, values[i]); break;
        case RP_SHOWN_WORD: rp_map_text(&fields, field->name, shown.word); break;
        case RP_SHOWN_WHOLE: rp_map_int(&fields, field->name, values[i]); break;
        case RP_SHOWN_MEASURE:
            rp_write_float(rp_map_key(&fields, field->name), shown.number);
            break;
        }
    }
    rp_map_end(&fields);
}

static void add_entities(rp_array *rows, rp_room *room)
{
    const rp_mode *mode = room->rules->mode;
    rp_view view = {0};
    mode->view(room->match, RP_NO_SEAT, &view);
    RP_EACH (const rp_entity, entity, &view.entities) {
        const rp_kind *kind = &mode->schema->entities.items[entity->kind];
        int64_t owner = rp_room_owner_of(room, &view, entity);
        rp_map row = rp_map_begin(rp_array_item(rows));
        rp_map_int(&row, "room_id", room->id);
        rp_map_int(&row, "id", entity->id);
        rp_map_text(&row, "kind", kind->name);
        if (owner) rp_map_int(&row, "account_id", owner);
        write_fields(rp_map_key(&row, "fields"), room->rules, kind, rp_view_fields(&view, entity));
        rp_map_end(&row);
    }
    rp_view_free(&view);
}

static void add_session(rp_array *rows, const rp_visitor *visitor, const rp_admin *admin,
                        bool shows_address)
{
    const rp_account *account = rp_visitor_account(visitor);
    const rp_seat *seat = *visitor->seat;
    rp_map row = rp_map_begin(rp_array_item(rows));
    if (account) {
        rp_map_int(&row, "account_id", account->id);
        rp_map_text(&row, "name", account->name);
    }
    if (seat) rp_map_int(&row, "room_id", seat->room->id);
    rp_map_bool(&row, "is_spectator", seat && seat->role == RP_ROLE_SPECTATOR);
    if (shows_address) {
        rp_subnet held = rp_subnet_as_held(
            (rp_subnet){rp_connection_address(visitor->connection), 8 * sizeof(rp_ip)});
        rp_map_text(&row, "address", rp_subnet_format(&held).text);
    }
    rp_map_int(&row, "age_s", ((int64_t)uv_now(admin->loop) - visitor->arrived_at_ms) / 1000);
    rp_map_int(&row, "requests", visitor->requests);
    rp_map_int(&row, "refusals", visitor->refusals);
    rp_map_int(&row, "rate_limited", visitor->rate_refusals);
    if (visitor->refusals)
        rp_map_text(&row, "last_refusal", rp_refusal_name(visitor->last_refusal));
    rp_map_end(&row);
}

static bool is_full(const rp_array *rows)
{
    return rows->out->size - rows->start >= PAGE_BYTES;
}

static int64_t page_of_sessions(const rp_admin *admin, const rp_page_request *request,
                                rp_array *rows)
{
    for (rp_visitor *visitor = admin->visitors.all; visitor; visitor = visitor->next) {
        if (visitor->serial <= request->after || rp_connection_is_admin(visitor->connection))
            continue;
        add_session(rows, visitor, admin, request->shows_addresses);
        if (is_full(rows)) return visitor->serial;
    }
    return 0;
}

static int64_t page_by_room(const rp_admin *admin, const rp_page_request *request, rp_array *rows)
{
    static void (*const add[RP_LIVE_TABLES])(rp_array *, rp_room *) = {
        [RP_LIVE_ROOMS] = add_room,
        [RP_LIVE_PLAYERS] = add_players,
        [RP_LIVE_ENTITIES] = add_entities,
    };
    RP_EACH (rp_room *const, each, &admin->rooms->all) {
        rp_room *room = *each;
        if (room->id <= request->after || (request->room && room->id != request->room)) continue;
        add[request->table](rows, room);
        if (is_full(rows)) return room->id;
    }
    return 0;
}

int64_t rp_rows_write(const rp_admin *admin, const rp_page_request *request, rp_buffer *out)
{
    rp_array rows = rp_array_begin(out);
    int64_t next = 0;
    if (request->table == RP_LIVE_NODES) {
        rp_map row = rp_map_begin(rp_array_item(&rows));
        rp_vitals_write(admin, &row);
        rp_map_end(&row);
    } else if (request->table == RP_LIVE_SESSIONS) {
        next = page_of_sessions(admin, request, &rows);
    } else {
        next = page_by_room(admin, request, &rows);
    }
    rp_array_end(&rows);
    return next;
}

rp_map rp_rows_order_begin(rp_buffer *out, const rp_page_request *request)
{
    rp_map order = rp_message_begin(out, "rows", 0);
    rp_map_text(&order, "table", rp_live_table_names[request->table]);
    rp_map_int(&order, "after", request->after);
    rp_map_int(&order, "room", request->room);
    rp_map_bool(&order, "addresses", request->shows_addresses);
    return order;
}

void rp_clerk_rows(void *context, rp_order *order)
{
    rp_page_request request = {0, rp_order_int(order, "after"), rp_order_int(order, "room"),
                               rp_object_is_true(rp_object_get(order->body, "addresses"))};
    while (request.table < RP_LIVE_TABLES && !rp_object_is_text(rp_object_get(order->body, "table"),
                                                                rp_live_table_names[request.table]))
        request.table++;
    if (request.table == RP_LIVE_TABLES) {
        RP_ORDER_REFUSE(order, RP_NOT_FOUND, "it has no such table");
        return;
    }
    rp_buffer rows = {0};
    rp_map answer = rp_answer_begin(order);
    rp_map_int(&answer, "next", rp_rows_write(context, &request, &rows));
    rp_map_binary(&answer, "rows", rp_buffer_bytes(&rows));
    rp_buffer_free(&rows);
    rp_answer_send(order, &answer);
}

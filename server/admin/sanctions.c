/* Kicks, mutes and bans. Each is stored with a notice, so it reaches a node that is away too. */
#include "base/text.h"
#include "server/admin/call.h"
#include "server/sites/revocation.h"

#include <ctype.h>
#include <time.h>

enum {
    REASON_BYTES_MAX = 200,
    DAYS_MAX = 36500,
    /* A wider range is more likely a slip than a wish. */
    IPV4_BITS_MIN = 96 + 8,
    IPV6_BITS_MIN = 16,
    DELIVERY_CHECK_MS = 2,
    DELIVERY_MS_MAX = 3000,
};

typedef struct {
    int64_t until; /* 0 if it has no term */
    const char *reason;
    bool is_of_address;
    rp_subnet subnet;
    bool ends_connections;
    rp_refusal farewell;
    int64_t notice, deadline_ms;
} sanction;

/* Reading the words */

static sanction *begin(rp_call *call)
{
    sanction *s = call->state = rp_pool_alloc(&call->pool, sizeof *s);
    s->reason = "";
    return s;
}

static bool read_duration(const char *word, int64_t *seconds)
{
    static const char units[] = "smhdw";
    static const int64_t unit_seconds[] = {1, 60, 3600, 86400, 604800};
    char *unit;
    int64_t count = strtoll(word, &unit, 10);
    if (!unit[0] || unit[1] || !strchr(units, unit[0])) return false;
    int64_t each = unit_seconds[strchr(units, unit[0]) - units];
    if (count < 1 || count > DAYS_MAX * INT64_C(86400) / each) return false;
    *seconds = count * each;
    return true;
}

/* What begins with a digit must be a time, or "7days" would be the reason for a ban for ever. */
static bool read_terms(rp_call *call, sanction *s)
{
    const char *word = call->arguments[1];
    const char *rest = call->arguments[2];
    int64_t seconds = 0;
    bool is_time = isdigit((unsigned char)word[word[0] == '-']);
    if (is_time && !read_duration(word, &seconds))
        return RP_REFUSE(&call->refusal, RP_BAD_COMMAND,
                         "'%.64s' is not a time such as 90s, 30m, 12h, 7d, 2w or forever", word);
    s->until = is_time ? time(NULL) + seconds : RP_FOR_EVER;
    if (is_time || strcmp(word, "forever") == 0) word = "";

    rp_buffer reason = {0};
    rp_buffer_printf(&reason, "%s%s%s", word, word[0] && rest[0] ? " " : "", rest);
    s->reason = rp_pool_copy(&call->pool, reason.data, reason.size);
    rp_buffer_free(&reason);
    return rp_call_check_line(call, s->reason, REASON_BYTES_MAX);
}

static bool read_subnet(rp_call *call, sanction *s)
{
    const char *word = call->arguments[0];
    call->refusal.code = RP_BAD_COMMAND;
    if (!rp_subnet_parse(word, &s->subnet, &call->refusal.why)) return false;
    s->subnet = rp_subnet_as_held(s->subnet);
    static const rp_ip an_ipv4 = {{[10] = 0xff, 0xff}};
    bool has_ipv4 =
        !strchr(rp_subnet_format(&s->subnet).text, ':') || rp_subnet_contains(&s->subnet, an_ipv4);
    return s->subnet.bits >= (has_ipv4 ? IPV4_BITS_MIN : IPV6_BITS_MIN) ||
           RP_REFUSE(&call->refusal, RP_BAD_COMMAND,
                     "'%s' is too wide: the most is a /8, or in IPv6 a /16", word);
}

/* No name has a colon or a slash. */
static bool read_subject(rp_call *call, rp_database *database, sanction *s)
{
    const char *word = call->arguments[0];
    s->is_of_address = strpbrk(word, ":/") || rp_ip_parse(word, &(rp_ip){0});
    return s->is_of_address ? read_subnet(call, s) : rp_call_find_inferior(call, database);
}

/* Deciding */

static rp_argument expiry_of(const sanction *s)
{
    return s->until == RP_FOR_EVER ? RP_SQL_NULL : RP_SQL_INT(s->until);
}

static void note_detail(rp_call *call, const sanction *s)
{
    rp_error subject;
    rp_error_set(&subject, "%s%s%s", s->is_of_address ? rp_subnet_format(&s->subnet).text : "",
                 s->is_of_address && s->until ? ", " : "",
                 s->until == RP_FOR_EVER ? "for ever"
                 : s->until              ? "lasting"
                                         : "");
    if (subject.text[0])
        rp_sanction_explain(&call->detail, subject.text, s->until, s->reason);
    else
        rp_error_set(&call->detail, "%s", s->reason);
}

static void prepare_farewell(sanction *s, rp_refusal_code code, const char *subject)
{
    s->ends_connections = true;
    s->farewell.code = code;
    rp_sanction_explain(&s->farewell.why, subject, s->until, s->reason);
}

static void add_notice(rp_database *database, sanction *s, rp_buffer *order)
{
    rp_notice_add(database, rp_buffer_bytes(order));
    s->notice = sqlite3_last_insert_rowid(database->handle);
    rp_buffer_free(order);
}

static void revoke_seats(rp_call *call, rp_database *database, sanction *s)
{
    rp_notice_add_revocation(database, call->target.id, RP_REVOKE_SEATS, s->farewell.why.text);
    s->notice = sqlite3_last_insert_rowid(database->handle);
}

bool rp_decide_kick(rp_call *call, rp_database *database)
{
    sanction *s = begin(call);
    s->reason = call->arguments[1];
    if (!rp_call_find_inferior(call, database) ||
        !rp_call_check_line(call, s->reason, REASON_BYTES_MAX))
        return false;
    prepare_farewell(s, RP_KICKED, "you were kicked");
    revoke_seats(call, database, s);
    note_detail(call, s);
    return true;
}

static void notify_of_mute(rp_call *call, rp_database *database, sanction *s)
{
    rp_buffer order = {0};
    rp_mute_order_write(&order, call->target.id, s->until, s->reason);
    add_notice(database, s, &order);
    note_detail(call, s);
}

bool rp_decide_mute(rp_call *call, rp_database *database)
{
    sanction *s = begin(call);
    if (!rp_call_find_inferior(call, database) || !read_terms(call, s)) return false;
    notify_of_mute(call, database, s);
    RP_SQL(database,
           "REPLACE INTO mutes (account_id, reason, created_at, expires_at, notice_id) "
           "VALUES (?, ?, datetime(), datetime(?, 'unixepoch'), ?)",
           RP_SQL_INT(call->target.id), RP_SQL_TEXT(s->reason), expiry_of(s),
           RP_SQL_INT(s->notice));
    return true;
}

bool rp_decide_unmute(rp_call *call, rp_database *database)
{
    sanction *s = begin(call);
    if (!rp_call_find_inferior(call, database)) return false;
    RP_SQL(database, "DELETE FROM mutes WHERE account_id = ?", RP_SQL_INT(call->target.id));
    if (sqlite3_changes(database->handle) == 0)
        return RP_REFUSE(&call->refusal, RP_NOT_FOUND, "%s is not muted", call->target.name);
    notify_of_mute(call, database, s);
    return true;
}

/* A node knows no roles, so it is told whom to spare. */
static void notify_of_address(rp_database *database, sanction *s)
{
    rp_buffer out = {0};
    rp_map order = rp_message_begin(&out, "expel", 0);
    rp_map_binary(&order, "address", (rp_bytes){s->subnet.ip.bytes, sizeof(rp_ip)});
    rp_map_int(&order, "bits", s->subnet.bits);
    rp_map_int(&order, "until", s->until);
    rp_map_text(&order, "why", s->farewell.why.text);
    rp_array spared = rp_array_begin(rp_map_key(&order, "spared"));
    RP_EACH_ROW (row, database, "SELECT account_id FROM roles", {0})
        rp_write_int(rp_array_item(&spared), sqlite3_column_int64(row, 0));
    rp_array_end(&spared);
    rp_map_end(&order);
    add_notice(database, s, &out);
}

static void ban_address(rp_database *database, sanction *s)
{
    rp_ip highest = s->subnet.ip;
    for (size_t bit = (size_t)s->subnet.bits; bit < 8 * sizeof highest; bit++)
        highest.bytes[bit / 8] |= (uint8_t)(0x80 >> bit % 8);
    rp_subnet_text address = rp_subnet_format(&s->subnet);
    RP_SQL(database,
           "REPLACE INTO address_bans (address, lowest, highest, reason, created_at, expires_at) "
           "VALUES (?, ?, ?, ?, datetime(), datetime(?, 'unixepoch'))",
           RP_SQL_TEXT(address.text), RP_SQL_BLOB(s->subnet.ip.bytes, sizeof(rp_ip)),
           RP_SQL_BLOB(highest.bytes, sizeof(rp_ip)), RP_SQL_TEXT(s->reason), expiry_of(s));
    prepare_farewell(s, RP_BANNED, RP_ADDRESS_IS_BANNED);
    notify_of_address(database, s);
}

/* Its tokens stay, or a guest would have no way back when the ban has ended. */
static void ban_account(rp_call *call, rp_database *database, sanction *s)
{
    RP_SQL(database,
           "REPLACE INTO bans (account_id, reason, created_at, expires_at) "
           "VALUES (?, ?, datetime(), datetime(?, 'unixepoch'))",
           RP_SQL_INT(call->target.id), RP_SQL_TEXT(s->reason), expiry_of(s));
    prepare_farewell(s, RP_BANNED, RP_ACCOUNT_IS_BANNED);
    revoke_seats(call, database, s);
}

bool rp_decide_ban(rp_call *call, rp_database *database)
{
    sanction *s = begin(call);
    if (!read_subject(call, database, s) || !read_terms(call, s)) return false;
    if (s->is_of_address)
        ban_address(database, s);
    else
        ban_account(call, database, s);
    note_detail(call, s);
    return true;
}

bool rp_decide_unban(rp_call *call, rp_database *database)
{
    sanction *s = begin(call);
    if (!read_subject(call, database, s)) return false;
    rp_subnet_text address = rp_subnet_format(&s->subnet);
    if (s->is_of_address)
        RP_SQL(database, "DELETE FROM address_bans WHERE address = ?", RP_SQL_TEXT(address.text));
    else
        RP_SQL(database, "DELETE FROM bans WHERE account_id = ?", RP_SQL_INT(call->target.id));
    note_detail(call, s);
    return sqlite3_changes(database->handle) > 0 ||
           RP_REFUSE(&call->refusal, RP_NOT_FOUND, "there is no ban of %s; 'bans' lists them",
                     s->is_of_address ? address.text : call->target.name);
}

/* Carrying it out */

static bool comes_from(const rp_visitor *visitor, const rp_subnet *subnet)
{
    return !rp_connection_is_admin(visitor->connection) &&
           rp_subnet_contains(subnet, rp_connection_address(visitor->connection));
}

static void end_connections(const rp_call *call, const sanction *s)
{
    for (rp_visitor *visitor = call->admin->visitors.all; visitor; visitor = visitor->next) {
        const rp_account *account = rp_visitor_account(visitor);
        /* Those with a seat are left to the notice, which takes that too. */
        if (s->is_of_address ? comes_from(visitor, &s->subnet) && !visitor->rank && !*visitor->seat
                             : account && account->id == call->target.id)
            rp_connection_close(visitor->connection, &s->farewell);
    }
}

static void answer(rp_call *call, int64_t untold)
{
    const sanction *s = call->state;
    rp_table *table = &call->table;
    if (s->is_of_address) {
        rp_write_text(rp_table_field(table, "address"), rp_subnet_format(&s->subnet).text);
    } else {
        rp_write_int(rp_table_field(table, "account"), call->target.id);
        rp_write_text(rp_table_field(table, "name"), call->target.name);
    }
    rp_write_text(rp_table_field(table, "done"), call->command->name);
    if (s->until) rp_write_text(rp_table_field(table, "until"), rp_expiry_format(s->until).text);
    if (untold) rp_write_int(rp_table_field(table, "nodes_yet_to_hear"), untold);
    rp_call_finish(call);
}

static void await_delivery(rp_call *call)
{
    const sanction *s = call->state;
    int64_t untold = 0;
    bool is_on_its_way = false;
    RP_EACH (rp_site *const, site, &call->admin->sites->all) {
        untold += (*site)->last_notice < s->notice;
        is_on_its_way |= (*site)->last_notice < s->notice && rp_site_is_there(*site);
    }
    if (is_on_its_way && (int64_t)uv_now(call->admin->loop) < s->deadline_ms)
        rp_call_later(call, DELIVERY_CHECK_MS, await_delivery);
    else
        answer(call, untold);
}

void rp_run_sanction(rp_call *call)
{
    sanction *s = call->state;
    if (s->ends_connections) end_connections(call, s);
    rp_sites_spread_notices(call->admin->sites);
    s->deadline_ms = (int64_t)uv_now(call->admin->loop) + DELIVERY_MS_MAX;
    await_delivery(call);
}

/* At a site */

static bool is_spared(const rp_order *order, int64_t account)
{
    const rp_object *spared = rp_object_get(order->body, "spared");
    for (size_t i = 0; i < rp_object_count(spared); i++)
        if (rp_object_int_or(rp_object_at(spared, i), 0) == account) return true;
    return false;
}

static void ignore(void *context, rp_bytes answered)
{
    (void)context, (void)answered;
}

static void take_seats(rp_desk *desk, int64_t account, const char *why)
{
    rp_buffer out = {0};
    rp_revocation_write(&out, account, RP_REVOKE_SEATS, why);
    rp_desk_take(desk, rp_buffer_bytes(&out), ignore, NULL);
    rp_buffer_free(&out);
}

void rp_clerk_expel(void *context, rp_order *order)
{
    const rp_admin *admin = context;
    rp_subnet subnet = {.bits = (int)RP_CLAMP(rp_order_int(order, "bits"), IPV6_BITS_MIN, 128)};
    rp_refusal farewell = {RP_BANNED};
    rp_object_copy_text(rp_object_get(order->body, "why"), farewell.why.text, sizeof farewell.why);
    bool holds = rp_order_int(order, "until") > time(NULL) &&
                 rp_object_copy_binary(rp_object_get(order->body, "address"), subnet.ip.bytes,
                                       sizeof subnet.ip);
    for (rp_visitor *visitor = admin->visitors.all; visitor; visitor = visitor->next) {
        const rp_account *account = rp_visitor_account(visitor);
        if (!holds || !account || !comes_from(visitor, &subnet) || is_spared(order, account->id))
            continue;
        rp_connection_close(visitor->connection, &farewell);
        if (*visitor->seat) take_seats(order->desk, account->id, farewell.why.text);
    }
    rp_answer_empty(order);
}

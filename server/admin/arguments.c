/* What a command's words name. */
#include "base/text.h"
#include "server/accounts/names.h"
#include "server/admin/call.h"

#include <inttypes.h>

rp_site *rp_call_site_of_room(rp_call *call, const char *word, int64_t *room)
{
    if (!rp_text_to_integer(word, 1, RP_ID_MAX, room)) {
        RP_CALL_REFUSE(call, RP_BAD_COMMAND, "'%.64s' is not a room's id; 'rooms' lists them",
                       word);
        return NULL;
    }
    rp_site *site = rp_sites_find_by_match(call->admin->reach, *room);
    if (!site) RP_CALL_REFUSE(call, RP_NOT_FOUND, "there is no room %" PRId64, *room);
    return site;
}

rp_room *rp_order_room(rp_order *order)
{
    int64_t id = rp_order_int(order, "room");
    rp_room *room = rp_rooms_find(order->desk->rooms, id);
    if (!room) RP_ORDER_REFUSE(order, RP_NOT_FOUND, "there is no room %" PRId64, id);
    return room;
}

/* A node that has lost its data folder comes back as another, under the same name. */
rp_site *rp_call_site_named(rp_call *call, const char *name)
{
    const rp_sites *sites = call->admin->reach;
    if (!name[0] && sites->local) return sites->local;
    rp_site *found = NULL;
    RP_EACH (rp_site *const, site, &sites->all)
        if (strcmp((*site)->name, name) == 0 && (!found || rp_site_is_there(*site))) found = *site;
    if (!name[0])
        RP_CALL_REFUSE(call, RP_BAD_COMMAND, "at a hub, '%s' needs a NODE; 'nodes' lists them",
                       call->command->name);
    else if (!found)
        RP_CALL_REFUSE(call, RP_NOT_FOUND, "there is no node '%.64s'; 'nodes' lists them", name);
    return name[0] ? found : NULL;
}

static int64_t find_by_name(rp_database *database, const char *typed)
{
    rp_name name;
    int64_t id = rp_name_read(rp_bytes_of_text(typed), &name, &(rp_refusal){0})
                     ? rp_account_with_name(database, name.key)
                     : 0;
    if (id) return id;
    /* A name that the server made up has no key, but ends in the id. */
    const char *digits = typed + strcspn(typed, "0123456789");
    return rp_text_to_integer(digits, 1, RP_ID_MAX, &id) &&
                   RP_SQL(database,
                          "SELECT 1 FROM accounts WHERE id = ? AND name = ? COLLATE NOCASE",
                          RP_SQL_INT(id), RP_SQL_TEXT(typed))
               ? id
               : 0;
}

bool rp_call_find_target(rp_call *call, rp_database *database)
{
    const char *word = call->arguments[0];
    int64_t id;
    if (!rp_text_to_integer(word, 0, INT64_MAX, &id))
        id = find_by_name(database, word + (word[0] == '@'));
    call->target_rank = rp_rank_load(database, id);
    return rp_account_load(database, id, &call->target, &call->is_target_guest) ||
           RP_REFUSE(&call->refusal, RP_NOT_FOUND, "there is no account '%.64s'", word);
}

bool rp_call_find_inferior(rp_call *call, rp_database *database)
{
    return rp_call_find_target(call, database) &&
           (call->target_rank < call->who.rank ||
            RP_REFUSE(&call->refusal, RP_FORBIDDEN, "%s has the role %s, which is not below yours",
                      call->target.name, rp_rank_names[call->target_rank]));
}

bool rp_call_check_line(rp_call *call, const char *text, size_t bytes_max)
{
    rp_bytes bytes = rp_bytes_of_text(text);
    rp_buffer shown = {0};
    rp_text_append_printable(&shown, bytes);
    bool is_plain = rp_bytes_equal(bytes, rp_buffer_bytes(&shown));
    rp_buffer_free(&shown);
    return (is_plain && bytes.size <= bytes_max) ||
           RP_REFUSE(
               &call->refusal, RP_BAD_COMMAND,
               "players are shown this text, so it must be one plain line of at most %zu bytes",
               bytes_max);
}

#include "server/room/picks.h"
#include "server/room/room.h"

void rp_roster_free(rp_roster *roster)
{
    RP_EACH (rp_roster_entry, entry, &roster->entries) rp_buffer_free(&entry->bytes);
    free(roster->entries.items);
    rp_buffer_free(&roster->whole.bytes);
    rp_buffer_free(&roster->changes.bytes);
}

static void write_player(rp_buffer *out, const rp_seat *seat, bool with_loadout)
{
    const rp_room *room = seat->room;
    rp_map player = rp_map_begin(out);
    rp_map_int(&player, "seat", seat->number);
    rp_map_int(&player, "account", seat->account.id);
    rp_map_text(&player, "name", seat->account.name);
    if (seat->account.costume[0]) rp_map_text(&player, "costume", seat->account.costume);
    if (rp_account_is_ai(seat->account.id))
        rp_map_bool(&player, "ai", true);
    else if (!seat->outlet)
        rp_map_bool(&player, "away", true);
    if (room->facts.is_gathering) rp_map_bool(&player, "ready", seat->is_ready);
    if (with_loadout)
        rp_picks_write(rp_map_key(&player, "loadout"), &room->rules->mode->schema->loadout,
                       room->rules->catalog, &seat->loadout);
    rp_map_end(&player);
}

static void publish(rp_roster *roster, rp_room *room)
{
    roster->is_checked = true;
    roster->edition++;
    while (roster->entries.count < (size_t)room->rules->players_max)
        *RP_LIST_ADD(&roster->entries) = (rp_roster_entry){0};
    for (int i = 0; i < room->rules->players_max; i++) {
        rp_roster_entry *entry = &roster->entries.items[i];
        room->message.size = 0;
        if (room->seats[i]) write_player(&room->message, room->seats[i], false);
        rp_bytes written = rp_buffer_bytes(&room->message);
        if (rp_bytes_equal(written, rp_buffer_bytes(&entry->bytes))) continue;
        entry->bytes.size = 0;
        rp_buffer_append(&entry->bytes, written);
        entry->changed_in = roster->edition;
    }
}

/* `picker` is the one seat whose loadout is shown, or NULL. */
static void write_roster(rp_buffer *out, const rp_room *room, int64_t since, const rp_seat *picker)
{
    const rp_roster_entry *entries = room->replicator.roster.entries.items;
    rp_map message = rp_message_begin(out, since ? "roster_change" : "roster", 0);
    rp_array players = rp_array_begin(rp_map_key(&message, "players"));
    for (int i = 0; i < room->rules->players_max; i++) {
        if (picker && picker->number == i)
            write_player(rp_array_item(&players), picker, true);
        else if (entries[i].changed_in > since && entries[i].bytes.size > 0)
            rp_buffer_append(rp_array_item(&players), rp_buffer_bytes(&entries[i].bytes));
    }
    rp_array_end(&players);
    if (since) {
        rp_array gone = rp_array_begin(rp_map_key(&message, "gone"));
        for (int i = 0; i < room->rules->players_max; i++)
            if (entries[i].changed_in > since && entries[i].bytes.size == 0)
                rp_write_int(rp_array_item(&gone), i);
        rp_array_end(&gone);
    }

    const rp_seat *leader = rp_room_leader(room);
    rp_map_int(&message, "leader", leader ? leader->number : RP_NO_SEAT);
    if (room->spectators) rp_map_int(&message, "spectators", room->spectators);
    if (room->facts.is_gathering) rp_map_bool(&message, "gathering", true);
    if (rp_room_is_paused(room)) rp_map_bool(&message, "paused", true);
    rp_map_end(&message);
}

rp_bytes rp_roster_for(rp_seat *reader)
{
    rp_room *room = reader->room;
    rp_roster *roster = &room->replicator.roster;
    if (!roster->is_checked) publish(roster, room);
    int64_t since = reader->viewer.roster.takes_changes ? reader->viewer.roster.edition : 0;
    reader->viewer.roster.edition = roster->edition;

    /* Each sees only their own loadout, so that the last to pick has no advantage. */
    if (room->facts.is_gathering && reader->number != RP_NO_SEAT) {
        write_roster(&room->message, room, since, reader);
        return rp_buffer_bytes(&room->message);
    }
    rp_roster_message *message = since ? &roster->changes : &roster->whole;
    if (message->edition != roster->edition || message->since != since)
        write_roster(&message->bytes, room, since, NULL);
    message->edition = roster->edition;
    message->since = since;
    return rp_buffer_bytes(&message->bytes);
}

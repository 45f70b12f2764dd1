#include "server/room/roll.h"

#include "server/room/baggage.h"
#include "server/room/picks.h"

enum { FORMAT_VERSION = 1, VALUES_EXPECTED = 64 };

void rp_roll_write(rp_buffer *out, const rp_room *room)
{
    rp_map map = rp_map_begin(out);
    rp_map_int(&map, "format", FORMAT_VERSION);
    rp_map_int(&map, "created_at", room->facts.created_at);
    rp_map_int(&map, "started_at", room->facts.started_at);
    rp_map_bool(&map, "has_had_choices", room->facts.has_had_choices);
    rp_map_bool(&map, "is_ranked", room->facts.is_ranked);
    rp_map_bool(&map, "is_recorded", room->facts.is_recorded);
    rp_map_text(&map, "code", room->facts.code.text);
    rp_map_bool(&map, "is_gathering", room->facts.is_gathering);
    rp_map_int(&map, "expected_players", room->facts.expected_players);
    if (room->facts.wanted_ai_players)
        rp_map_int(&map, "wanted_ai_players", room->facts.wanted_ai_players);
    rp_map_int(&map, "last_ai_account", room->facts.last_ai_account);
    if (room->facts.company.first_room) {
        rp_map_int(&map, "company", room->facts.company.first_room);
        rp_map_int(&map, "company_size", room->facts.company.size);
    }
    rp_write_array(rp_map_key(&map, "seats"), (size_t)room->seated);
    for (int i = 0; i < room->rules->players_max; i++) {
        const rp_seat *seat = room->seats[i];
        if (!seat) continue;
        rp_map item = rp_map_begin(out);
        rp_map_int(&item, "seat", i);
        rp_map_int(&item, "account", seat->account.id);
        rp_map_text(&item, "name", seat->account.name);
        rp_map_text(&item, "costume", seat->account.costume);
        rp_map_bool(&item, "is_ready", seat->is_ready);
        rp_picks_pack(rp_map_key(&item, "loadout"), &seat->loadout);
        if (seat->character) rp_baggage_pack(&item, seat->character);
        rp_map_end(&item);
    }
    rp_map_end(&map);
}

static bool read_seat(const rp_object *item, rp_roll *roll)
{
    int64_t lowest = roll->seats.count ? roll->seats.items[roll->seats.count - 1].number + 1 : 0;
    int64_t number;
    rp_account account = {.id = rp_object_int_or(rp_object_get(item, "account"), 0)};
    if (!account.id ||
        !rp_object_to_int(rp_object_get(item, "seat"), lowest, RP_SEATS_MAX - 1, &number))
        return false;
    rp_object_copy_text(rp_object_get(item, "name"), account.name, sizeof account.name);
    rp_object_copy_text(rp_object_get(item, "costume"), account.costume, sizeof account.costume);
    *RP_LIST_ADD(&roll->seats) =
        (rp_roll_seat){(int)number, account, rp_picks_unpack(rp_object_get(item, "loadout")),
                       rp_object_is_true(rp_object_get(item, "is_ready")),
                       rp_object_bytes(rp_object_get(item, "character"))};
    return true;
}

bool rp_roll_read(rp_bytes bytes, rp_roll *roll)
{
    rp_decoder decoder;
    rp_decoder_init(&decoder, VALUES_EXPECTED);
    const rp_object *map = rp_decode(&decoder, bytes, bytes.size, &(rp_refusal){0});
    roll->facts = (rp_room_facts){
        .created_at = rp_object_int_or(rp_object_get(map, "created_at"), 0),
        .started_at = rp_object_int_or(rp_object_get(map, "started_at"), 0),
        .has_had_choices = rp_object_is_true(rp_object_get(map, "has_had_choices")),
        .is_ranked = rp_object_is_true(rp_object_get(map, "is_ranked")),
        .is_recorded = rp_object_is_true(rp_object_get(map, "is_recorded")),
        .is_gathering = rp_object_is_true(rp_object_get(map, "is_gathering")),
        .last_ai_account = rp_object_int_or(rp_object_get(map, "last_ai_account"), 0),
        .company.first_room = rp_object_int_or(rp_object_get(map, "company"), 0),
    };
    rp_object_to_int32(rp_object_get(map, "company_size"), &roll->facts.company.size);
    rp_object_to_int32(rp_object_get(map, "expected_players"), &roll->facts.expected_players);
    rp_object_to_int32(rp_object_get(map, "wanted_ai_players"), &roll->facts.wanted_ai_players);
    rp_object_copy_text(rp_object_get(map, "code"), roll->facts.code.text,
                        sizeof roll->facts.code.text);
    bool is_read = rp_object_int_or(rp_object_get(map, "format"), 0) == FORMAT_VERSION;
    const rp_object *seats = rp_object_get(map, "seats");
    for (size_t i = 0; is_read && i < rp_object_count(seats); i++)
        is_read = read_seat(rp_object_at(seats, i), roll);
    rp_decoder_free(&decoder);
    return is_read;
}

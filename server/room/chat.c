/* Talk within a room. Nothing of it is stored. */
#include "server/room/room.h"

#include <utf8proc.h>
#include <utlist.h>

/* Line breaks and direction overrides could pass a message off as another player's. */
static bool is_plain_line(rp_bytes text, rp_refusal *refusal)
{
    bool has_ink = false;
    while (text.size > 0) {
        int32_t character;
        rp_bytes_take(&text,
                      (size_t)utf8proc_iterate(text.data, (utf8proc_ssize_t)text.size, &character));
        const utf8proc_property_t *about = utf8proc_get_property(character);
        bool is_override = about->category == UTF8PROC_CATEGORY_CF &&
                           ((character >= 0x202a && character <= 0x202e) ||
                            (character >= 0x2066 && character <= 0x2069));
        if (is_override || about->category == UTF8PROC_CATEGORY_CC ||
            about->category == UTF8PROC_CATEGORY_ZL || about->category == UTF8PROC_CATEGORY_ZP)
            return RP_REFUSE(refusal, RP_BAD_FIELD,
                             "'text' may not hold the control character U+%04X",
                             (unsigned)character);
        has_ink |= about->category != UTF8PROC_CATEGORY_ZS && !about->ignorable;
    }
    return has_ink || RP_REFUSE(refusal, RP_BAD_FIELD, "'text' is blank");
}

static int64_t *find_muted(const rp_seat *seat, int64_t account)
{
    RP_EACH (int64_t, muted, &seat->muted)
        if (*muted == account) return muted;
    return NULL;
}

/* Spectators talk among themselves, so that they can neither coach nor heckle. */
static bool hears(const rp_seat *listener, const rp_seat *speaker)
{
    return listener->role != RP_ROLE_OBSERVER && !listener->is_leaving &&
           (speaker->role == RP_ROLE_PLAYER || listener->role == RP_ROLE_SPECTATOR) &&
           !find_muted(listener, speaker->account.id) && !rp_seat_is_congested(listener);
}

bool rp_seat_say(rp_seat *seat, rp_bytes text, rp_refusal *refusal)
{
    if (!is_plain_line(text, refusal)) return false;
    rp_map message = rp_message_begin(&seat->room->message, "chat", 0);
    rp_map_int(&message, "account", seat->account.id);
    rp_map_text(&message, "name", seat->account.name);
    rp_map_int(&message, "seat", seat->number);
    rp_write_string(rp_map_key(&message, "text"), text);
    rp_bytes said = rp_message_end(&message);
    rp_seat *listener;
    DL_FOREACH (seat->room->audience, listener)
        if (hears(listener, seat)) rp_seat_send(listener, said);
    return true;
}

bool rp_seat_mute(rp_seat *seat, int64_t account, bool is_muted, rp_refusal *refusal)
{
    int64_t *muted = find_muted(seat, account);
    if (muted && !is_muted) *muted = seat->muted.items[--seat->muted.count];
    if (muted || !is_muted) return true;
    if (seat->muted.count == RP_MUTED_MAX)
        return RP_REFUSE(refusal, RP_TOO_LARGE, "you may mute at most %d accounts", RP_MUTED_MAX);
    *RP_LIST_ADD(&seat->muted) = account;
    return true;
}

#include "server/admin/visitors.h"

#include "server/room/monitor.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <utlist.h>

enum { IPV4_OFFSET = 12, IPV4_PREFIX_BITS = 96, HELD_BITS = 64, IPV6_BITS = 128 };

void rp_visitor_arrive(rp_visitors *visitors, rp_visitor *visitor)
{
    visitor->serial = ++visitors->last_serial;
    DL_APPEND(visitors->all, visitor);
}

void rp_visitor_leave(rp_visitors *visitors, rp_visitor *visitor)
{
    DL_DELETE(visitors->all, visitor);
}

/* A room's monitor starts as its first player sits down. */
void rp_visitor_note_request(rp_visitor *visitor)
{
    visitor->requests++;
    rp_room *room = *visitor->seat ? (*visitor->seat)->room : NULL;
    /* A match that is suspended and continued has its old id, but a new room. */
    if (!room) visitor->monitored_room = 0;
    if (!room || room->id == visitor->monitored_room || room->is_closed) return;
    visitor->monitored_room = room->id;
    rp_monitor_of(room);
}

/* Some refusals are no fault of the client's, or come of an honest race. */
static bool is_blameworthy(rp_refusal_code code)
{
    static const rp_refusal_code innocent[] = {
        RP_NOT_FOUND,   RP_ROOM_FULL,   RP_ROOM_CLOSED, RP_STALE_CHOICE,
        RP_SERVER_FULL, RP_UNAVAILABLE, RP_TIMED_OUT,   RP_SHUTTING_DOWN,
    };
    for (size_t i = 0; i < RP_COUNT(innocent); i++)
        if (code == innocent[i]) return false;
    return true;
}

void rp_visitor_note_refusal(rp_visitor *visitor, const rp_refusal *refusal)
{
    if (!is_blameworthy(refusal->code)) return;
    visitor->refusals++;
    visitor->rate_refusals += refusal->code == RP_RATE_LIMITED;
    visitor->last_refusal = refusal->code;
    rp_seat *seat = *visitor->seat;
    if (seat && !seat->room->is_closed) rp_monitor_note_refusal(rp_monitor_of(seat->room), seat);
}

const rp_account *rp_visitor_account(const rp_visitor *visitor)
{
    if (visitor->account->id) return visitor->account;
    return *visitor->seat ? &(*visitor->seat)->account : NULL;
}

static bool is_ipv4(const rp_subnet *subnet)
{
    static const rp_subnet mapped = {{{[10] = 0xff, 0xff}}, IPV4_PREFIX_BITS};
    return subnet->bits >= IPV4_PREFIX_BITS && rp_subnet_contains(&mapped, subnet->ip);
}

rp_subnet rp_subnet_as_held(rp_subnet subnet)
{
    if (!is_ipv4(&subnet) && !rp_ip_is_loopback(subnet.ip))
        subnet.bits = RP_MIN(subnet.bits, HELD_BITS);
    for (int bit = subnet.bits; bit < IPV6_BITS; bit++)
        subnet.ip.bytes[bit / 8] &= (uint8_t) ~(0x80 >> bit % 8);
    return subnet;
}

rp_subnet_text rp_subnet_format(const rp_subnet *subnet)
{
    rp_subnet_text out;
    bool is_short = is_ipv4(subnet);
    inet_ntop(is_short ? AF_INET : AF_INET6, subnet->ip.bytes + (is_short ? IPV4_OFFSET : 0),
              out.text, sizeof out.text);
    size_t length = strlen(out.text);
    if (subnet->bits < IPV6_BITS)
        snprintf(out.text + length, sizeof out.text - length, "/%d",
                 subnet->bits - (is_short ? IPV4_PREFIX_BITS : 0));
    return out;
}

/* The public part of a pack, by its hash. */
#include "server/lobby/watching.h"

static bool has_hash(const rp_pack *pack, rp_bytes hash)
{
    return rp_bytes_equal(hash, (rp_bytes){pack->public_hash, RP_HASH_BYTES});
}

/* The present pack, or an earlier one that a room still plays. */
static const rp_pack *find_pack(const rp_lobby *lobby, rp_bytes hash)
{
    if (has_hash(lobby->reloader->pack, hash)) return lobby->reloader->pack;
    if (!lobby->desk) return NULL;
    RP_EACH (rp_room *const, room, &lobby->desk->rooms->all)
        if (has_hash((*room)->pack, hash)) return (*room)->pack;
    return NULL;
}

bool rp_handle_pack(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    const rp_pack *pack =
        find_pack(session->lobby, rp_object_bytes(rp_request_get(request, "hash")));
    if (!pack && session->playback) {
        rp_session_send_recorded_pack(session, request);
        return true;
    }
    if (!pack) return RP_REFUSE(refusal, RP_NOT_FOUND, "the server has no pack with that hash");
    rp_map reply = rp_reply_begin(session, request->id);
    rp_map_binary(&reply, "pack", rp_buffer_bytes(&pack->public_part));
    rp_reply_send(session, &reply);
    return true;
}

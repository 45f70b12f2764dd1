/* Sending a pack that only recordings still have. */
#include "server/lobby/seating.h"
#include "server/lobby/watching.h"

typedef struct {
    rp_job job;
    rp_errand *errand;
    rp_buffer hash, pack;
} pack_search;

static void read_pack(rp_job *job, rp_databases *databases)
{
    pack_search *search = (pack_search *)job;
    rp_legend_read_pack(&databases->rooms, rp_buffer_bytes(&search->hash), &search->pack);
}

static void end_search(rp_job *job, bool is_read)
{
    pack_search *search = (pack_search *)job;
    const rp_errand *errand = search->errand;
    if (is_read && search->pack.size > 0) {
        rp_map reply = rp_reply_begin(errand->session, errand->request_id);
        rp_map_binary(&reply, "pack", rp_buffer_bytes(&search->pack));
        rp_reply_send(errand->session, &reply);
    } else {
        rp_refusal refusal;
        RP_REFUSAL_SET(&refusal, is_read ? RP_NOT_FOUND : RP_UNAVAILABLE, "%s",
                       is_read ? "the server has no pack with that hash" : RP_WHY_NOT_STORED);
        rp_reply_refusal(errand->session, errand->request_id, &refusal);
    }
    rp_errand_end(search->errand);
    rp_buffer_free(&search->hash);
    rp_buffer_free(&search->pack);
    free(search);
}

void rp_session_send_recorded_pack(rp_session *session, const rp_request *request)
{
    pack_search *search = rp_alloc(sizeof *search);
    *search =
        (pack_search){{.run = read_pack, .done = end_search}, rp_errand_begin(session, request)};
    rp_buffer_append(&search->hash, rp_object_bytes(rp_request_get(request, "hash")));
    if (!rp_store_submit(session->lobby->desk->rooms->saves, &search->job))
        end_search(&search->job, false);
}

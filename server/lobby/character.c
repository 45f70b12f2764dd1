/* A player's character: looking at it, dressing it, and the shop. */
#include "server/lobby/inquiry.h"
#include "server/progress/shop.h"

#include <inttypes.h>

typedef struct {
    rp_inquiry base;
    const rp_goods *goods;
    bool is_equipped;
    rp_purchase purchase;
} character_inquiry;

static bool change(character_inquiry *inquiry, rp_database *database, const rp_character *character,
                   rp_refusal *refusal)
{
    rp_inquiry *base = &inquiry->base;
    if (inquiry->goods)
        return rp_shop_equip(database, base->asker, character, inquiry->goods, inquiry->is_equipped,
                             refusal);
    rp_gain gain = {.account = base->asker};
    bool is_bought = rp_shop_buy(database, character, &inquiry->purchase, &gain, refusal);
    if (gain.goods.count > 0) *RP_LIST_ADD(&base->gains) = gain;
    return is_bought;
}

/* Each of the three requests is answered with the character as it then is. */
static bool answer(rp_inquiry *base, rp_database *database, rp_map *reply, rp_refusal *refusal)
{
    character_inquiry *inquiry = (character_inquiry *)base;
    rp_character *character = rp_character_load(database, &base->pack->catalog, base->asker);
    if (character && (inquiry->goods || inquiry->purchase.offer)) {
        bool is_changed = change(inquiry, database, character, refusal);
        free(character);
        if (!is_changed) return false;
        character = rp_character_load(database, &base->pack->catalog, base->asker);
    }
    if (!character)
        return RP_REFUSE(refusal, RP_NOT_FOUND, "there is no account %" PRId64, base->asker);
    rp_character_describe(database, base->asker, character, reply);
    free(character);
    return true;
}

bool rp_handle_character(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    return rp_inquiry_submit(rp_inquiry_new(sizeof(character_inquiry), answer, session), session,
                             request, refusal);
}

bool rp_handle_equip(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    const rp_goods *goods =
        rp_inquiry_entry(session, "goods", "goods", rp_request_get(request, "goods"), refusal);
    if (!goods) return false;
    character_inquiry *inquiry = rp_inquiry_new(sizeof *inquiry, answer, session);
    inquiry->goods = goods;
    inquiry->is_equipped = rp_request_flag_or_true(request, "equipped");
    return rp_inquiry_submit(&inquiry->base, session, request, refusal);
}

bool rp_handle_buy(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_purchase purchase = {
        rp_inquiry_entry(session, "shop", "offer", rp_request_get(request, "offer"), refusal),
        rp_object_int_or(rp_request_get(request, "count"), 1),
        rp_object_int_or(rp_request_get(request, "purchase"), 0),
    };
    if (!purchase.offer) return false;
    if (purchase.count < 1 || purchase.count > RP_PURCHASE_COUNT_MAX)
        return RP_REFUSE(refusal, RP_BAD_FIELD, "'count' must be from 1 to %d",
                         RP_PURCHASE_COUNT_MAX);
    character_inquiry *inquiry = rp_inquiry_new(sizeof *inquiry, answer, session);
    inquiry->purchase = purchase;
    return rp_inquiry_submit(&inquiry->base, session, request, refusal);
}

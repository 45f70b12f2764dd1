#include "server/store/stored_packs.h"

#include "server/content/sources.h"

static rp_pack *add(rp_stored_packs *packs, const uint8_t *hash, rp_pack *pack)
{
    rp_stored_pack *added = RP_LIST_ADD(packs);
    memcpy(added->hash, hash, RP_HASH_BYTES);
    added->pack = pack;
    return pack;
}

void rp_stored_packs_add(rp_stored_packs *packs, rp_pack *pack)
{
    add(packs, pack->hash, rp_pack_hold(pack));
}

rp_pack *rp_stored_packs_find(rp_stored_packs *packs, rp_database *database, rp_saved_room *room)
{
    RP_EACH (const rp_stored_pack, each, packs)
        if (memcmp(each->hash, room->pack, RP_HASH_BYTES) == 0) return each->pack;
    rp_saved_room_read_pack(database, room);
    return add(packs, room->pack, rp_pack_compile_sources(room->pack_sources));
}

void rp_stored_packs_free(rp_stored_packs *packs)
{
    RP_EACH (rp_stored_pack, each, packs) rp_pack_release(each->pack);
    RP_LIST_FREE(packs);
}

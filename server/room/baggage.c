#include "server/room/baggage.h"

enum { GOODS, COUNT, IS_EQUIPPED, ITEMS };

void rp_baggage_write(rp_buffer *out, const rp_character *character)
{
    rp_array all = rp_array_begin(out);
    for (size_t i = 0; i < character->goods->entries.count; i++) {
        const rp_possession *possession = &character->possessions[i];
        if (possession->count == 0) continue;
        rp_write_array(rp_array_item(&all), ITEMS);
        rp_write_text(out, rp_character_goods(character, i)->entry.id);
        rp_write_int(out, possession->count);
        rp_write_bool(out, possession->is_equipped);
    }
    rp_array_end(&all);
}

rp_character *rp_baggage_read(const rp_object *baggage, const rp_rules *rules)
{
    if (!rules->has_characters) return NULL;
    rp_character *character = rp_character_new(rules->catalog);
    for (size_t i = 0; i < rp_object_count(baggage); i++) {
        const rp_object *item = rp_object_at(baggage, i);
        const rp_entry *goods =
            rp_catalog_find(rules->catalog, "goods", rp_object_bytes(rp_object_at(item, GOODS)));
        int64_t count;
        if (goods && rp_object_to_int(rp_object_at(item, COUNT), 0, RP_GOODS_COUNT_MAX, &count))
            character->possessions[goods->index] =
                (rp_possession){(int32_t)count, rp_object_is_true(rp_object_at(item, IS_EQUIPPED))};
    }
    rp_character_work_out(character);
    return character;
}

void rp_baggage_pack(rp_map *map, const rp_character *character)
{
    rp_buffer saved = {0};
    rp_character_save(character, &saved);
    rp_map_binary(map, "character", rp_buffer_bytes(&saved));
    rp_buffer_free(&saved);
}

#include "server/progress/news.h"

#include "server/progress/glicko.h"
#include "server/progress/records.h"

static void write_achievements(rp_buffer *out, const rp_gain *gain)
{
    rp_write_array(out, gain->achievements.count);
    RP_EACH (const rp_achievement *const, achievement, &gain->achievements)
        rp_write_text(out, (*achievement)->entry.id);
}

static void write_costumes(rp_buffer *out, const rp_catalog *catalog, const rp_gain *gain)
{
    rp_array costumes = rp_array_begin(out);
    RP_EACH (const rp_achievement *const, achievement, &gain->achievements)
        for (const rp_costume *costume = NULL; (costume = rp_costume_after(catalog, costume));)
            if (costume->achievement == *achievement)
                rp_write_text(rp_array_item(&costumes), costume->entry.id);
    rp_array_end(&costumes);
}

static void write_record(rp_buffer *out, const rp_finished_match *match, const rp_gain *gain)
{
    rp_challenge challenge = rp_challenge_of(match);
    rp_map map = rp_map_begin(out);
    rp_map_text(&map, "level", challenge.level);
    rp_map_text(&map, "difficulty", challenge.difficulty);
    rp_map_int(&map, "hunters", challenge.hunters);
    rp_map_int(&map, "moves", match->result->feat.moves);
    rp_map_int(&map, "undos", match->result->feat.undos);
    rp_map_int(&map, "rank", gain->record_rank);
    rp_map_end(&map);
}

static void write_rating(rp_buffer *out, const rp_finished_match *match, const rp_gain *gain)
{
    int64_t rating = rp_glicko_points(gain->rating);
    rp_map map = rp_map_begin(out);
    rp_map_text(&map, "rules", match->rules);
    rp_map_int(&map, "rating", rating);
    rp_map_int(&map, "change", rating - rp_glicko_points(gain->rating_before));
    rp_map_int(&map, "deviation", rp_glicko_points(gain->deviation));
    rp_map_int(&map, "rank", gain->rating_rank);
    rp_map_end(&map);
}

static void add_levels(rp_map *message, const rp_catalog *catalog, const rp_goods_change *change)
{
    const rp_goods *goods = rp_catalog_find(catalog, "goods", rp_bytes_of_text(change->goods));
    if (!goods || goods->kind != RP_GOODS_EXPERIENCE) return;
    rp_map_int(message, "level", rp_level_at(catalog, (int32_t)change->count));
    rp_map_int(message, "level_before",
               rp_level_at(catalog, (int32_t)(change->count - change->change)));
}

static void add_goods(rp_map *message, const rp_catalog *catalog, const rp_gain *gain)
{
    rp_write_array(rp_map_key(message, "goods"), gain->goods.count);
    RP_EACH (const rp_goods_change, change, &gain->goods) {
        rp_map map = rp_map_begin(message->pairs.out);
        rp_map_text(&map, "goods", change->goods);
        rp_map_int(&map, "change", change->change);
        rp_map_int(&map, "count", change->count);
        rp_map_end(&map);
    }
    RP_EACH (const rp_goods_change, change, &gain->goods) add_levels(message, catalog, change);
}

rp_bytes rp_gain_message(rp_buffer *out, const rp_gains *gains, const rp_gain *gain)
{
    const rp_finished_match *match = gains->match;
    rp_map message = rp_message_begin(out, "progress", 0);
    write_achievements(rp_map_key(&message, "achievements"), gain);
    write_costumes(rp_map_key(&message, "costumes"), gains->catalog, gain);
    if (gain->goods.count > 0) add_goods(&message, gains->catalog, gain);
    if (gain->has_forfeited_goods) rp_map_bool(&message, "goods_forfeited", true);
    if (match) {
        rp_map_int(&message, "room", match->id);
        if (gain->record_rank) write_record(rp_map_key(&message, "record"), match, gain);
        if (gain->rating_rank) write_rating(rp_map_key(&message, "rating"), match, gain);
    }
    return rp_message_end(&message);
}

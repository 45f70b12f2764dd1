#include "server/progress/levels.h"

#include "server/game/puzzle/content.h"
#include "server/game/puzzle/schema.h"

static rp_challenge challenge_of(const rp_puzzle_level *level, int32_t difficulty, int32_t hunters)
{
    return (rp_challenge){level->entry.id, level->version, rp_puzzle_difficulty_names[difficulty],
                          hunters};
}

bool rp_challenge_read(const rp_entry *level, const rp_object *difficulty, const rp_object *hunters,
                       rp_challenge *challenge, rp_refusal *refusal)
{
    const rp_puzzle_level *puzzle = (const rp_puzzle_level *)level;
    int32_t hardness = RP_PUZZLE_NORMAL;
    rp_bytes word = rp_object_bytes(difficulty);
    if (difficulty &&
        !rp_catalog_value(NULL, &(rp_field){.values = rp_puzzle_difficulty_names}, word, &hardness))
        return RP_REFUSE(refusal, RP_BAD_FIELD, "there is no difficulty '%.*s'", (int)word.size,
                         (const char *)word.data);
    int64_t count = puzzle->hunters_min;
    if (hunters && !rp_object_to_int(hunters, puzzle->hunters_min, puzzle->hunters_max, &count))
        return RP_REFUSE(refusal, RP_BAD_FIELD, "'hunters' must be from %d to %d for this level",
                         puzzle->hunters_min, puzzle->hunters_max);
    *challenge = challenge_of(puzzle, hardness, (int32_t)count);
    return true;
}

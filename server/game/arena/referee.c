#include "server/game/arena/referee.h"

#include "server/game/arena/seats.h"
#include "server/game/arena/spawns.h"
#include "server/game/common/script.h"

enum { COOP_SIDE = 1 };

static void start(rp_arena *arena, int32_t players)
{
    const rp_arena_rules *rules = arena->rules;
    arena->match.stage = RP_STAGE_PLAYING;
    arena->started_at = arena->match.tick;
    arena->deadline = rules->time_limit_ticks ? arena->match.tick + rules->time_limit_ticks : 0;
    arena->lives = rules->lives;
    arena->players_peak = 1;
    arena->projectiles.count = 0;
    RP_EMIT(&arena->match, RP_EVENT_START, players);
    rp_script_note(&arena->match, RP_WHEN_START, RP_NOBODY, 0);
    rp_arena_line_up(arena);
    rp_npcs_spawn(arena, &rules->npcs, players, false);
}

void rp_referee_open(rp_arena *arena)
{
    if (arena->match.stage != RP_STAGE_WAITING) return;
    int32_t players = rp_arena_seated_count(arena);
    if (players < arena->rules->base.players_min) {
        arena->deadline = 0;
        return;
    }
    if (arena->deadline == 0) arena->deadline = arena->match.tick + arena->rules->start_delay_ticks;
    if (arena->match.tick >= arena->deadline) start(arena, players);
}

static void end(rp_arena *arena, rp_ending ending, int32_t winner)
{
    arena->match.stage = RP_STAGE_OVER;
    arena->ending = ending;
    arena->winner = winner;
    RP_EMIT(&arena->match, RP_EVENT_END, (int32_t)ending, winner);
}

void rp_referee_declare(rp_arena *arena, bool is_won, int seat)
{
    if (!is_won)
        end(arena, RP_ENDING_DEFEAT, RP_NPC_SIDE);
    else if (arena->rules->sides == RP_SIDES_COOP)
        end(arena, RP_ENDING_GOAL, COOP_SIDE);
    else if (seat != RP_NO_SEAT && rp_body_of_seat(arena, seat))
        end(arena, RP_ENDING_GOAL, rp_body_of_seat(arena, seat)->who.side);
}

static bool is_out_of_time(const rp_arena *arena)
{
    return arena->deadline != 0 && arena->match.tick >= arena->deadline;
}

/* Versus */

static int64_t score_of_side(const rp_arena *arena, const rp_arena_player *player)
{
    return arena->rules->sides == RP_SIDES_TEAMS ? arena->team_scores[player->side]
                                                 : player->tally.score;
}

/* Among the sides that still have a player. */
typedef struct {
    int64_t top_score;
    int32_t leader; /* RP_NO_WINNER if the lead is shared */
    bool is_contested;
} standings;

static standings standings_of(const rp_arena *arena)
{
    standings found = {.top_score = -1, .leader = RP_NO_WINNER};
    const rp_arena_player *first = NULL;
    RP_EACH (const rp_arena_player, player, &arena->players) {
        if (player->seat == RP_NO_SEAT) continue;
        if (!first) first = player;
        found.is_contested |= player->side != first->side;
        int64_t score = score_of_side(arena, player);
        if (score > found.top_score)
            found.leader = player->side;
        else if (score == found.top_score && player->side != found.leader)
            found.leader = RP_NO_WINNER;
        found.top_score = RP_MAX(found.top_score, score);
    }
    return found;
}

static void judge_versus(rp_arena *arena)
{
    const rp_arena_rules *rules = arena->rules;
    if (rules->score_limit == 0 && rules->time_limit_ticks == 0) return;
    standings now = standings_of(arena);
    if (rules->score_limit > 0 && now.top_score >= rules->score_limit)
        end(arena, RP_ENDING_SCORE, now.leader);
    else if (is_out_of_time(arena))
        end(arena, RP_ENDING_TIME, now.leader);
    else if (!now.is_contested && rules->base.players_min > 1)
        end(arena, RP_ENDING_FORFEIT, now.leader);
}

/* Co-op */

typedef struct {
    bool any_player_stands, any_player_at_exit, any_of_wave_stands;
} census;

static census census_of(const rp_arena *arena)
{
    const rp_exit *exit = arena->rules->map->exit;
    census found = {0};
    RP_EACH (const rp_body, body, &arena->bodies) {
        if (!body->alive) continue;
        found.any_of_wave_stands |= body->from_wave;
        if (!rp_body_is_player(body)) continue;
        found.any_player_stands = true;
        found.any_player_at_exit |=
            exit && rp_distance(rp_body_feet(body), exit->at) <= rp_metres(exit->radius);
    }
    return found;
}

static bool is_goal_met(const rp_arena *arena, const census *now)
{
    switch (arena->rules->goal) {
    case RP_GOAL_WAVES:
        return (size_t)arena->waves_sent == arena->rules->waves.count && !now->any_of_wave_stands;
    case RP_GOAL_BOSS: return arena->boss_is_slain;
    case RP_GOAL_EXIT: return now->any_player_at_exit;
    case RP_GOAL_TRIGGER:
    case RP_GOAL_NONE: break;
    }
    return false;
}

static void send_next_wave(rp_arena *arena, int32_t players)
{
    if ((size_t)arena->waves_sent == arena->rules->waves.count) return;
    const rp_wave *wave = &arena->rules->waves.items[arena->waves_sent];
    if (arena->next_wave_at == 0) arena->next_wave_at = arena->match.tick + wave->delay_ticks;
    if (arena->match.tick < arena->next_wave_at) return;
    arena->next_wave_at = 0;
    arena->waves_sent++;
    RP_EMIT(&arena->match, RP_EVENT_WAVE, arena->waves_sent);
    rp_npcs_spawn(arena, &wave->npcs, players, true);
}

static void judge_coop(rp_arena *arena, int32_t players)
{
    /* Lives follow the most players so far, so that coming and going earns none. */
    for (; arena->players_peak < players; arena->players_peak++)
        arena->lives += arena->rules->scaling.lives;

    census now = census_of(arena);
    if (is_goal_met(arena, &now))
        end(arena, RP_ENDING_GOAL, COOP_SIDE);
    else if (!now.any_player_stands && arena->lives == 0)
        end(arena, RP_ENDING_DEFEAT, RP_NPC_SIDE);
    else if (is_out_of_time(arena))
        end(arena, RP_ENDING_TIME, RP_NPC_SIDE);
    else if (!now.any_of_wave_stands)
        send_next_wave(arena, players);
}

void rp_referee_judge(rp_arena *arena)
{
    int32_t players = rp_arena_seated_count(arena);
    if (players == 0)
        end(arena, RP_ENDING_EMPTY, RP_NO_WINNER);
    else if (arena->match.tick >= RP_TICK_MAX || arena->next_id >= RP_ARENA_ID_MAX)
        end(arena, RP_ENDING_STOPPED, RP_NO_WINNER);
    else if (arena->match.stage != RP_STAGE_PLAYING)
        return;
    else if (arena->rules->sides == RP_SIDES_COOP)
        judge_coop(arena, players);
    else
        judge_versus(arena);

    if (arena->match.stage == RP_STAGE_PLAYING) rp_dead_return(arena);
}

static rp_outcome outcome_of(const rp_arena *arena, const rp_arena_player *player,
                             int64_t top_score)
{
    if (arena->ending == RP_ENDING_STOPPED || arena->ending == RP_ENDING_EMPTY)
        return RP_OUTCOME_NONE;
    if (player->seat == RP_NO_SEAT) return RP_OUTCOME_LOSS;
    if (arena->winner == RP_NO_WINNER && score_of_side(arena, player) == top_score)
        return RP_OUTCOME_DRAW;
    return player->side == arena->winner ? RP_OUTCOME_WIN : RP_OUTCOME_LOSS;
}

void rp_arena_result(const rp_match *match, rp_result *result)
{
    const rp_arena *arena = (const rp_arena *)match;
    *result = (rp_result){
        .ending = rp_ending_names[arena->ending],
        .map = arena->rules->map->entry.id,
        .ticks = arena->started_at ? match->tick - arena->started_at : 0,
    };
    int64_t top_score = standings_of(arena).top_score;
    RP_EACH (const rp_arena_player, player, &arena->players) {
        if (!player->has_played) continue;
        *RP_LIST_ADD(&result->standings) = (rp_standing){
            .account = player->account,
            .side = player->side,
            .outcome = outcome_of(arena, player, top_score),
            .left_early = player->seat == RP_NO_SEAT,
            .tally = player->tally,
        };
    }
}

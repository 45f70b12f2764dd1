/* How bots play puzzles: they follow the server's solution, stray from it now and then, and undo
 * their way back. The match's trail says whether it is on the solution, so a bot remembers nothing
 * of what has been played, and can take over any position. With no solution it wanders, and then
 * gives up. */
#include "base/list.h"
#include "clients/bot/brain.h"

enum {
    STRAY_ONE_IN = 10,
    UNDO_ONE_IN = 20,
    REDO_ONE_IN = 2,
    RESTART_ONE_IN = 3,
    RESTART_MOVES_MAX = 4, /* further in, it would make matches drag */
    PATIENCE = 40,         /* sequence numbers for each move of par, or in all if there is none */
    STEPS_MAX = 1024,
    DIRECTIONS = 4,
    PRESENT = 1,
};

static const char *const move_names[] = {"move", "light", "wait"};
static const char *const direction_names[DIRECTIONS] = {"up", "right", "down", "left"};

typedef enum { MOVE, LIGHT, WAIT } move_kind;

typedef struct {
    struct {
        int kind, moves, trail, fallen, proposal;
    } match;
    struct {
        int kind, presence;
    } seat;
    struct {
        int steps, lights, can_wait, can_undo, can_redo, must_vote, hunter;
    } own;
    struct {
        int kind, attacker, damage;
    } hit;
} layout;

typedef struct {
    uint8_t kind, direction;
    int32_t trail;
} step;

typedef struct {
    bool has_heard;
    int32_t par; /* 0 if the server gave no solution that fits */
    step steps[STEPS_MAX];
} mind;

typedef struct {
    int32_t moves, trail;
    bool has_fallen, has_lost_partner, is_voting;
} scene;

static void *study(const rp_value *pack, const rp_value *rules, const rp_mirror *mirror,
                   rp_error *error)
{
    (void)pack, (void)rules;
    bool is_complete = true;
    int match = rp_mirror_entity_kind(mirror, "match");
    int seat = rp_mirror_entity_kind(mirror, "seat");
    int hit = rp_mirror_event_kind(mirror, "hit");
#define FIELD(kind, name) rp_require(rp_mirror_entity_field(mirror, kind, name), &is_complete)
#define OWN(name) rp_require(rp_mirror_own_field(mirror, name), &is_complete)
#define HIT(name) rp_require(rp_mirror_event_field(mirror, hit, name), &is_complete)
    layout *at = rp_alloc(sizeof *at);
    *at = (layout){
        .match = {match, FIELD(match, "moves"), FIELD(match, "trail"), FIELD(match, "fallen"),
                  FIELD(match, "proposal")},
        .seat = {seat, FIELD(seat, "presence")},
        .own = {OWN("steps"), OWN("lights"), OWN("can_wait"), OWN("can_undo"), OWN("can_redo"),
                OWN("must_vote"), OWN("hunter")},
        .hit = {hit, HIT("attacker"), HIT("damage")},
    };
    if (is_complete) return at;
    rp_error_set(error, "the server's puzzle lacks a field that bots need");
    free(at);
    return NULL;
}

/* The last name stands for any other value too. */
static uint8_t index_of(const rp_value *value, const char *const *names, size_t count)
{
    uint8_t index = 0;
    while (index < count - 1 && !rp_value_is_text(value, names[index])) index++;
    return index;
}

static void hear(rp_player *player, const rp_value *reply)
{
    mind *known = player->mind;
    const rp_value *choices = rp_value_get(reply, "choices");
    if (!rp_value_get(reply, "status")) return;
    known->has_heard = true;
    known->par = rp_value_count(choices) <= STEPS_MAX ? (int32_t)rp_value_count(choices) : 0;
    for (size_t i = 0; i < (size_t)known->par; i++) {
        const rp_value *next = rp_value_at(choices, i);
        const rp_value *direction = rp_value_get(rp_value_get(next, "with"), "direction");
        known->steps[i] = (step){
            index_of(rp_value_get(next, "choice"), move_names, RP_COUNT(move_names)),
            index_of(direction, direction_names, DIRECTIONS),
            (int32_t)rp_value_int(rp_value_get(next, "trail")),
        };
    }
}

static scene survey(const layout *at, const rp_mirror *mirror)
{
    scene seen = {0};
    for (size_t i = 0; i < rp_mirror_count(mirror); i++) {
        rp_mirrored entity = rp_mirror_at(mirror, i);
        if (entity.kind == at->seat.kind)
            seen.has_lost_partner |= entity.fields[at->seat.presence] > PRESENT;
        if (entity.kind != at->match.kind) continue;
        seen.moves = entity.fields[at->match.moves];
        seen.trail = entity.fields[at->match.trail];
        seen.has_fallen = entity.fields[at->match.fallen];
        seen.is_voting = entity.fields[at->match.proposal];
    }
    return seen;
}

/* What the solution does next, or NULL if the match has left it. */
static const step *next_step(const mind *known, const scene *seen)
{
    if (seen->moves >= known->par) return NULL;
    bool is_on_it = seen->moves == 0 || known->steps[seen->moves - 1].trail == seen->trail;
    return is_on_it ? &known->steps[seen->moves] : NULL;
}

static bool one_in(rp_player *player, int32_t sides)
{
    return rp_dice_roll(&player->dice, sides) == 0;
}

static int64_t ask_for(const rp_player *player, const char *choice)
{
    return rp_client_choose(player->client, choice, NULL);
}

static int64_t take(const rp_player *player, step next)
{
    const rp_pair with[] = {{"direction", .text = direction_names[next.direction]}, {0}};
    return rp_client_choose(player->client, move_names[next.kind], next.kind == WAIT ? NULL : with);
}

/* Any legal move; a direction in which there is none makes it a wait. */
static int64_t stray(rp_player *player, const int32_t *own)
{
    const layout *at = player->lore;
    step next = {WAIT, (uint8_t)rp_dice_roll(&player->dice, DIRECTIONS)};
    if (own[at->own.steps] >> next.direction & 1) next.kind = MOVE;
    if (own[at->own.lights] >> next.direction & 1) next.kind = LIGHT;
    return take(player, next);
}

static int64_t follow(rp_player *player, const int32_t *own, const step *next)
{
    const layout *at = player->lore;
    if (own[at->own.can_redo] && one_in(player, REDO_ONE_IN)) return ask_for(player, "redo");
    if (own[at->own.can_undo] && one_in(player, UNDO_ONE_IN)) return ask_for(player, "undo");
    return next && !one_in(player, STRAY_ONE_IN) ? take(player, *next) : stray(player, own);
}

static int64_t go_back(rp_player *player, const scene *seen)
{
    bool restarts = seen->moves <= RESTART_MOVES_MAX && one_in(player, RESTART_ONE_IN);
    return ask_for(player, restarts ? "restart" : "undo");
}

static int64_t choose(rp_player *player)
{
    const layout *at = player->lore;
    const mind *known = player->mind;
    const rp_mirror *mirror = rp_client_mirror(player->client);
    const int32_t *own = rp_mirror_own(mirror);
    if (own[at->own.must_vote]) return ask_for(player, "consent");
    if (!known->has_heard) return rp_client_request(player->client, "solution", NULL);

    scene seen = survey(at, mirror);
    bool can_undo = own[at->own.can_undo];
    if (seen.is_voting) return 0; /* a move would make the vote lapse */
    if (!own[at->own.can_wait] && !(seen.has_fallen && can_undo)) return 0;
    if (seen.has_lost_partner || rp_mirror_tick(mirror) > PATIENCE * (known->par + 1))
        return ask_for(player, "give_up");
    const step *next = next_step(known, &seen);
    bool is_astray = seen.has_fallen || (known->par > 0 && !next);
    return is_astray && can_undo ? go_back(player, &seen) : follow(player, own, next);
}

static bool is_own_hit(const rp_player *player, const rp_notice *notice)
{
    const layout *at = player->lore;
    const int32_t *fields = notice->event.fields;
    const int32_t *own = rp_mirror_own(rp_client_mirror(player->client));
    return notice->event.kind == at->hit.kind && fields[at->hit.damage] > 0 &&
           fields[at->hit.attacker] == own[at->own.hunter];
}

const rp_brain rp_puzzle_brain = {
    .mode = "puzzle",
    .mind_size = sizeof(mind),
    .study = study,
    .forget = free,
    .choose = choose,
    .hear = hear,
    .is_own_hit = is_own_hit,
};

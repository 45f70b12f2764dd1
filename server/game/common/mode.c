#include "server/game/common/campaign.h"
#include "server/game/common/purse.h"

#include <sodium/crypto_generichash.h>

const char *const rp_stage_names[RP_STAGES + 1] = {"waiting", "playing", "over"};

bool rp_picks_satisfy(const rp_picks *settled, const rp_picks *wanted)
{
    for (size_t i = 0; i < RP_PICKS_MAX; i++)
        if (wanted->fields[i] != RP_UNPICKED && wanted->fields[i] != settled->fields[i])
            return false;
    return true;
}

rp_match *rp_match_new(const rp_rules *rules, const rp_picks *setup, const rp_seed *seed,
                       rp_events *events)
{
    rp_match base = {
        .rules = rules,
        .events = events,
        .setup = setup ? *setup : rp_no_picks,
        .seat_count = rules->players_max,
        .deadline.ticks = RP_NO_DEADLINE,
    };
    return rules->mode->create(&base, seed);
}

void rp_match_free(rp_match *match)
{
    if (!match) return;
    rp_script_free(match->script);
    match->rules->mode->destroy(match);
}

static void take_one_step(rp_match *match)
{
    match->tick++;
    match->rules->mode->step(match);
}

static void settle(rp_match *match)
{
    while (match->deadline.ticks == 0 && match->stage != RP_STAGE_OVER) take_one_step(match);
    if (match->script && match->stage == RP_STAGE_OVER) rp_script_conclude(match->script);
}

void rp_match_bring(rp_match *match, int64_t account, const rp_character *character)
{
    if (match->rules->has_characters) rp_purse_open(match->script, account, character);
}

void rp_match_seat(rp_match *match, int seat, int64_t account, const rp_picks *loadout)
{
    rp_purse *purse = rp_purse_of_account(match->script, account);
    if (purse) purse->seat = seat;
    match->rules->mode->seat(match, seat, account, loadout ? loadout : &rp_no_picks);
    settle(match);
}

void rp_match_leave(rp_match *match, int seat)
{
    rp_purse_leave(match->script, seat);
    match->rules->mode->leave(match, seat);
    settle(match);
}

void rp_match_step(rp_match *match)
{
    take_one_step(match);
    settle(match);
}

static rp_verdict check_moment(const rp_match *match, int64_t sequence)
{
    if (!rp_mode_has_turns(match->rules->mode))
        return RP_OBJECTION(RP_ILLEGAL_CHOICE, "this mode takes inputs, not choices");
    if (sequence != match->tick)
        return RP_OBJECTION(RP_STALE_CHOICE, "the match is not at that sequence number");
    if (match->stage != RP_STAGE_PLAYING)
        return RP_OBJECTION(RP_OUT_OF_TURN, "the match is not being played");
    return RP_ACCEPTED;
}

rp_verdict rp_match_choose(rp_match *match, int seat, int64_t sequence, const rp_choice *choice)
{
    rp_verdict verdict = check_moment(match, sequence);
    if (verdict.objection) return verdict;
    match->tick++; /* first, because the choice's events carry it */
    verdict = match->rules->mode->choose(match, seat, choice);
    if (verdict.objection)
        match->tick--;
    else
        settle(match);
    return verdict;
}

rp_verdict rp_match_preview(const rp_match *match, int seat, int64_t sequence,
                            const rp_choice *choice, rp_preview *preview)
{
    const rp_mode *mode = match->rules->mode;
    if (!mode->preview) return RP_OBJECTION(RP_ILLEGAL_CHOICE, "this mode has no previews");
    rp_verdict verdict = check_moment(match, sequence);
    return verdict.objection ? verdict : mode->preview(match, seat, choice, preview);
}

void rp_match_result(const rp_match *match, rp_result *result)
{
    match->rules->mode->result(match, result);
    if (match->script) rp_purses_report(match->script, result);
    bool has_winner = false;
    RP_EACH (const rp_standing, standing, &result->standings)
        has_winner |= standing->outcome == RP_OUTCOME_WIN;
    rp_picks setup = match->setup;
    const rp_rules *next = has_winner ? rp_campaign_next(match->rules, &setup) : NULL;
    if (next) result->next = next->entry.id;
}

/* What it takes to create the match that the rest is loaded into. */
static void archive_origin(rp_archive *archive, const rp_rules *rules, rp_picks *setup)
{
    const rp_mode *mode = rules->mode;
    archive->version = mode->version;
    rp_archive_int(archive, &archive->version, 1, mode->version);
    for (size_t i = 0; i < mode->schema->setup.fields.count; i++) {
        int32_t count = rp_catalog_range(archive->catalog, &mode->schema->setup.fields.items[i]);
        rp_archive_int(archive, &setup->fields[i], RP_UNPICKED, count - 1);
    }
}

static void archive_state(rp_archive *archive, rp_match *match)
{
    bool has_turns = rp_mode_has_turns(match->rules->mode);
    if (!has_turns || archive->with_history) rp_archive_count(archive, &match->tick, RP_TICK_MAX);
    if (has_turns && archive->with_history) {
        rp_archive_int(archive, &match->deadline.ticks, RP_NO_DEADLINE, RP_TICK_MAX);
        rp_archive_count(archive, &match->deadline.serial, RP_TICK_MAX);
    }
    match->stage = (rp_stage)rp_archive_choice(archive, (int32_t)match->stage, RP_STAGES);
    rp_archive_require(archive,
                       has_turns || match->tick < RP_TICK_MAX || match->stage == RP_STAGE_OVER);
    if (match->script) rp_script_archive(match->script, archive);
    match->rules->mode->archive(match, archive);
}

static void save(rp_match *match, rp_archive archive)
{
    archive.catalog = match->rules->catalog;
    archive_origin(&archive, match->rules, &match->setup);
    archive_state(&archive, match);
}

void rp_match_save(rp_match *match, rp_buffer *out)
{
    save(match, (rp_archive){.out = out, .with_history = true});
}

rp_match *rp_match_load(const rp_rules *rules, rp_bytes saved, rp_events *events)
{
    rp_archive archive = {.in = saved, .catalog = rules->catalog, .with_history = true};
    rp_picks setup = rp_no_picks;
    archive_origin(&archive, rules, &setup);
    if (archive.failed ||
        (rules->mode->check_setup && rules->mode->check_setup(rules, &setup).objection))
        return NULL;

    rp_match *match = rp_match_new(rules, &setup, &(rp_seed){0}, events);
    archive_state(&archive, match);
    if (!archive.failed && archive.in.size == 0) return match;
    rp_match_free(match);
    return NULL;
}

uint64_t rp_match_hash(rp_match *match)
{
    rp_buffer saved = {0};
    save(match, (rp_archive){.out = &saved});
    uint8_t digest[crypto_generichash_BYTES_MIN];
    crypto_generichash(digest, sizeof digest, saved.data, saved.size, NULL, 0);
    rp_buffer_free(&saved);

    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof hash; i++) hash = hash << 8 | digest[i];
    return hash;
}

void rp_archive_tally(rp_archive *archive, rp_tally *tally)
{
    int64_t *counts[] = {&tally->score,        &tally->kills,        &tally->deaths,
                         &tally->damage_dealt, &tally->damage_taken, &tally->longest_combo,
                         &tally->criticals,    &tally->reflections};
    for (size_t i = 0; i < RP_COUNT(counts); i++)
        rp_archive_count64(archive, counts[i], INT64_MAX / 2);
}

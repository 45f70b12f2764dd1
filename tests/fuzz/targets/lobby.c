/* Logged-in clients who send well-formed requests in any order, to the real lobby, rooms and store.
 */
#include "server/game/common/character.h"
#include "tests/fuzz/support/invent.h"
#include "tests/fuzz/support/script.h"

#define SEAT "seat {\"ticket\":\"$ticket\"}\n"

enum { GIFT_MAX = 1000 };

static bool run(const fuzz_input *input)
{
    fuzz_stage stage;
    fuzz_stage_open(&stage, fuzz_example_named(input->arguments[0]));
    fuzz_stage_perform(&stage, rp_bytes_of_text("0 login &\n1 login &\n2 login &\n3 login\n"));
    for (int i = 0; i < FUZZ_PLAYERS; i++) stage.clients[i].replies = 0;
    fuzz_stage_perform(&stage, input->body);
    return fuzz_stage_close(&stage);
}

static void invent(const fuzz_input *input, rp_buffer *out)
{
    fuzz_invent_step(fuzz_example_named(input->arguments[0])->pack, out);
}

/* Seeds */

static void write_play(rp_buffer *out, const rp_rules *rules, int players)
{
    if (!rp_mode_has_turns(rules->mode)) rp_buffer_printf(out, "wait 600\n");
    for (int i = 0; i < players; i++) rp_buffer_printf(out, "%d play 6\n", i);
}

/* From the room's making to its replay. */
static void write_match(rp_buffer *out, const rp_rules *rules, bool restarts)
{
    int players = RP_MIN(rules->players_max, FUZZ_PLAYERS - 1);
    rp_buffer_printf(out, "0 create {\"rules\":\"%s\"}\n0 " SEAT, rules->entry.id);
    for (int i = 1; i < players; i++)
        rp_buffer_printf(out, "%d join {\"room\":\"^room\"}\n%d " SEAT, i, i);
    rp_buffer_printf(out, "3 join {\"room\":\"^room\",\"spectate\":true}\n3 " SEAT);
    write_play(out, rules, players);
    rp_buffer_printf(out,
                     "0 chat {\"text\":\"hi\"}\n%s\n0 login {\"token\":\"$token\"}\n"
                     "0 resume {\"room\":\"$room\",\"secret\":\"$secret\"}\n",
                     restarts ? "restart" : "0 drop");
    for (int i = players - 1; i >= 0; i--)
        rp_buffer_printf(out, "%d leave {\"abandon\":true}\n", i);
    rp_buffer_printf(out, "wait 40\n0 history\n0 match {\"match\":\"$room\"}\n"
                          "0 watch {\"match\":\"$room\"}\nwait 200\n0 playback {\"tick\":1}\n");
}

static void write_ranked(rp_buffer *out, const rp_rules *rules)
{
    int players = RP_MIN(rules->ranked_players, FUZZ_PLAYERS);
    for (int i = 0; i < players; i++)
        rp_buffer_printf(out, "%d queue {\"rules\":\"%s\"}\n", i, rules->entry.id);
    rp_buffer_printf(out, "wait 1100\n");
    for (int i = 0; i < players; i++) rp_buffer_printf(out, "%d " SEAT "%d ready\n", i, i);
    write_play(out, rules, players);
    rp_buffer_printf(out,
                     "1 leave\nwait 40\n0 join {\"rematch\":\"$room\"}\n"
                     "0 leaderboard {\"rules\":\"%s\"}\n",
                     rules->entry.id);
}

static void write_private(rp_buffer *out, const rp_rules *rules)
{
    rp_buffer_printf(out,
                     "0 create {\"rules\":\"%s\",\"private\":true,\"ready_up\":true}\n0 " SEAT
                     "1 join {\"code\":\"^code\"}\n1 " SEAT "0 fill\n0 ready\n1 ready\n0 play 4\n"
                     "0 leave\n0 unfinished\n0 join {\"room\":\"$room\"}\n0 " SEAT,
                     rules->entry.id);
}

static void write_accounts(rp_buffer *out)
{
    rp_buffer_printf(
        out,
        "0 register {\"name\":\"Ada\",\"password\":\"correct horse\"}\n"
        "1 drop\n1 login {\"name\":\"Ada\",\"password\":\"correct horse\"}\n"
        "1 change_password {\"password\":\"correct horse\",\"new_password\":\"other password\"}\n"
        "1 settings {\"set\":{\"a\":1}}\n1 tokens\n1 export_account\n2 delete_account\n"
        "3 logout {\"everywhere\":true}\n");
}

/* So that nothing is locked. */
static void write_gifts(rp_buffer *out, const rp_pack *pack)
{
    RP_EACH (const rp_entry *const, goods, &rp_catalog_section(&pack->catalog, "goods")->entries)
        for (int account = 1; account <= 2; account++)
            rp_buffer_printf(out, "> give %d %s %d %d-%d &\n", account, (*goods)->id,
                             RP_MIN(((const rp_goods *)*goods)->most, GIFT_MAX), account,
                             (*goods)->index);
    rp_buffer_printf(out, "0 character\n");
}

static void write_shopping(rp_buffer *out, const rp_pack *pack)
{
    RP_EACH (const rp_entry *const, offer, &rp_catalog_section(&pack->catalog, "shop")->entries)
        rp_buffer_printf(out, "0 buy {\"offer\":\"%s\",\"purchase\":%d}\n", (*offer)->id,
                         (*offer)->index + 1);
    RP_EACH (const rp_entry *const, goods, &rp_catalog_section(&pack->catalog, "goods")->entries)
        if (((const rp_goods *)*goods)->kind == RP_GOODS_EQUIPMENT)
            rp_buffer_printf(out, "0 equip {\"goods\":\"%s\"}\n", (*goods)->id);
}

/* Whether no earlier rule set of the pack has its mode. */
static bool is_first_of_mode(const rp_pack *pack, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (fuzz_rules_at(pack, i)->mode == fuzz_rules_at(pack, index)->mode) return false;
    return true;
}

static void write_picks(rp_buffer *out, const rp_kind *kind, const rp_picks *picks)
{
    rp_buffer_printf(out, "{");
    for (size_t i = 0; i < kind->fields.count && picks->fields[i] != RP_UNPICKED; i++)
        rp_buffer_printf(out, "%s\"%s\":%d", i ? "," : "", kind->fields.items[i].name,
                         picks->fields[i]);
    rp_buffer_printf(out, "}");
}

/* The solver wins the first level, and the winner goes on to the next. */
static void write_campaign(rp_buffer *out, const rp_rules *rules)
{
    rp_setups setups = {0};
    rp_solution solution;
    rules->mode->list_setups(rules, &setups);
    rules->mode->solve(rules, setups.items, &(rp_search_limits){RP_SEARCH_POSITIONS}, &solution);
    rp_buffer_printf(out, "0 create {\"rules\":\"%s\",\"setup\":", rules->entry.id);
    write_picks(out, &rules->mode->schema->setup, setups.items);
    rp_buffer_printf(out, "}\n0 " SEAT);
    for (size_t i = 0; i < solution.choices.count; i++) {
        const rp_choice *choice = &solution.choices.items[i].choice;
        const rp_kind *kind = &rules->mode->schema->choices.items[choice->kind];
        rp_buffer_printf(out, "0 choose {\"sequence\":%zu,\"choice\":\"%s\",\"with\":", i,
                         kind->name);
        write_picks(out, kind, &choice->picks);
        rp_buffer_printf(out, "}\n");
    }
    rp_buffer_printf(out, "0 join {\"after\":\"$room\"}\n0 " SEAT "0 levels {\"rules\":\"%s\"}\n",
                     rules->entry.id);
    free(solution.choices.items);
    free(setups.items);
}

static void sow_example(fuzz_seeds *seeds, const fuzz_example *example)
{
    rp_buffer body = {0};
    const rp_pack *pack = example->pack;
    for (size_t i = 0; i < fuzz_rules_count(pack); i++) {
        const rp_rules *rules = fuzz_rules_at(pack, i);
        bool is_first = is_first_of_mode(pack, i);
        if (rules->has_characters) write_gifts(&body, pack);
        if (rules->has_characters && is_first) write_shopping(&body, pack);
        if (rules->ranked_players > 0)
            write_ranked(&body, rules);
        else if (is_first || rp_mode_has_turns(rules->mode))
            write_match(&body, rules, is_first);
        else
            write_private(&body, rules);
        fuzz_seed(seeds, &body, "script %s", example->name);
        if (!rules->mode->solve || rules->players_max > 1) continue;
        write_campaign(&body, rules);
        fuzz_seed(seeds, &body, "script %s", example->name);
    }
    for (rp_request_type type = 0; type < RP_REQUEST_TYPES; type++) {
        if (!(rp_request_rules[type].phases & RP_PHASE_LOBBY)) continue;
        rp_buffer_printf(&body, "%d", (int)type % FUZZ_PLAYERS);
        fuzz_invent_request(pack, &rp_request_rules[type], &body);
        rp_buffer_printf(&body, "\n");
    }
    fuzz_seed(seeds, &body, "script %s", example->name);
}

static void sow(fuzz_seeds *seeds)
{
    rp_buffer body = {0};
    RP_EACH (const fuzz_example, example, fuzz_examples()) sow_example(seeds, example);
    write_accounts(&body);
    fuzz_seed(seeds, &body, "script starter");
    for (rp_request_type type = 0; type < RP_REQUEST_TYPES; type++)
        fuzz_words(seeds, rp_request_rules[type].name);
}

static const fuzz_form forms[] = {{"script", FUZZ_TEXT, run, invent}};

const fuzz_target fuzz_lobby = {"lobby", RP_SLICE_OF(forms), sow};

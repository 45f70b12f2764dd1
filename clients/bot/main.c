#include "base/address.h"
#include "base/cli.h"
#include "base/files.h"
#include "base/log.h"
#include "clients/bot/swarm.h"
#include "proto/noise.h"

enum { USUAL_SECONDS = 30, CAMPAIGN_SECONDS = 900 };

typedef struct {
    rp_plan plan;
    char address[sizeof(rp_address_text) + 8];
    bool as_json;
} settings;

static void read_settings(settings *s, int argc, char **argv)
{
    const char *server = RP_DEFAULT_ADDRESS;
    const char *transport = "tcp";
    rp_plan *plan = &s->plan;
    *plan = (rp_plan){.address = s->address, .bots = 8};
    const rp_option options[] = {
        {"server", "HOST:PORT", "where to play (" RP_DEFAULT_ADDRESS ")", .text = &server},
        {"mode", "MODE", "arena, battle or puzzle (that of --rules, or arena)",
         .text = &plan->mode},
        {"rules", "NAME", "a rule set of the pack (the one with the shortest time limit)",
         .text = &plan->rules},
        {"campaign", NULL, "follow the pack's campaign through every mode, and stop at its end",
         .flag = &plan->follows_campaign},
        {"bots", "N", "how many (8)", .integer = &plan->bots, 1, 100000},
        {"seconds", "S", "how long, from when all have joined (30; in a campaign, 900)",
         .integer = &plan->seconds, 1, 10000000},
        {"hurry", NULL, "in turn modes, choose as fast as the server allows",
         .flag = &plan->hurries},
        {"transport", "tcp|udp|ws", "the native stream, with UDP for arenas, or WebSocket (tcp)",
         .text = &transport},
        {"latency", "MS", "add this to the round trip", .integer = &plan->latency_ms, 0, 5000},
        {"jitter", "MS", "make each packet up to this much earlier or later",
         .integer = &plan->jitter_ms, 0, 5000},
        {"loss", "PERCENT", "of packets, each way; on a stream each is a stall",
         .integer = &plan->loss_percent, 0, 100},
        {"spin", NULL,
         "never sleep, so that a server on this machine does not pay to wake the bots",
         .flag = &plan->spins},
        {"key", "HEX", "the only key that the server may have", .text = &plan->key},
        {"known-keys", "FILE", "where keys are remembered (~/.local/state/riposte/known_servers)",
         .text = &plan->known_keys},
        {"json", NULL, "print the summary as one JSON object", .flag = &s->as_json},
    };
    const rp_command command = {
        "riposte-bot", "[OPTIONS]",
        "Plays matches as ordinary clients, and reports how it went.\nExits 1 unless every bot "
        "joined, met no error, desync or lost action, and finished any campaign.",
        RP_SLICE_OF(options), 0};
    rp_cli_parse(&command, argc, argv);

    if (!plan->seconds) plan->seconds = plan->follows_campaign ? CAMPAIGN_SECONDS : USUAL_SECONDS;
    if (!plan->mode && !plan->rules && !plan->follows_campaign) plan->mode = "arena";
    const rp_brain *brain = plan->mode ? rp_brain_for(plan->mode) : &rp_arena_brain;
    if (!brain) rp_cli_wrong_call(&command, "bots cannot play the mode '%s'", plan->mode);
    bool with_websocket = strcmp(transport, "ws") == 0;
    bool with_udp = strcmp(transport, "udp") == 0;
    if (!with_websocket && !with_udp && strcmp(transport, "tcp") != 0)
        rp_cli_wrong_call(&command, "--transport is tcp, udp or ws, not '%s'", transport);
    plan->uses_udp = with_udp && brain->act;
    if (plan->key && !rp_key_parse(plan->key, &(rp_key){0}))
        rp_cli_wrong_call(&command, "--key takes 64 hex digits");
    rp_address address;
    rp_error error;
    if (!rp_address_parse(server, RP_DEFAULT_PORT, &address, &error))
        rp_cli_wrong_call(&command, "%s", error.text);
    snprintf(s->address, sizeof s->address, "%s%s", with_websocket ? "ws://" : "",
             rp_address_format(&address).text);
    /* A loopback port is shared by one throwaway server after another, and bots bring no secret to
     * it. */
    plan->remembers_key = !rp_address_is_loopback(&address);
}

int main(int argc, char **argv)
{
    settings s = {0};
    read_settings(&s, argc, argv);
    s.plan.descriptors_max = rp_raise_descriptor_limit();
    rp_error error;
    if (!rp_plan_has_descriptors(&s.plan, 1U + s.plan.uses_udp, &error)) {
        rp_complain("riposte-bot", "%s", error.text);
        return EXIT_FAILURE;
    }

    rp_swarm *swarm = rp_alloc(sizeof *swarm);
    swarm->plan = s.plan;
    rp_swarm_run(swarm);

    const rp_report *report = &swarm->report;
    if (s.as_json)
        rp_report_print_json(report, swarm->rules_id);
    else if (report->joined > 0)
        rp_report_print(report, swarm->rules_id);
    const rp_brain *brain = swarm->plan.mode ? rp_brain_for(swarm->plan.mode) : NULL;
    if (s.plan.uses_udp && brain && brain->act && report->updates > 0 && report->udp_updates == 0)
        rp_complain("riposte-bot", "nothing got through over UDP, so all play was over TCP");
    bool fell_short = s.plan.follows_campaign && report->campaigns_finished < report->joined;
    if (fell_short) rp_complain("riposte-bot", "not every bot reached the end of the campaign");
    bool went_well = !fell_short && report->joined == report->bots && report->errors == 0 &&
                     report->desyncs == 0 && report->actions_lost == 0;
    rp_swarm_free(swarm);
    return went_well ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Console commands: split as riposte-admin splits them, run by a server that has players and rooms,
 * and printed in each format. Client 0 is an owner, and client 1 a moderator. */
#include "tests/fuzz/support/invent.h"
#include "tests/fuzz/support/script.h"
#include "tests/fuzz/support/system.h"

/* Client 2 plays the first of the pack's rule sets, and client 3 the last. */
static void set_scene(fuzz_stage *stage, const rp_pack *pack)
{
    rp_buffer script = {0};
    rp_buffer_printf(&script,
                     "0 login\n1 login\n2 login\n3 login\n"
                     "0 register {\"name\":\"Ada\",\"password\":\"correct horse\"} &\n"
                     "1 register {\"name\":\"Bo\",\"password\":\"correct horse\"}\n"
                     "> role 1 owner &\n> role 2 moderator\n"
                     "2 create {\"rules\":\"%s\"} &\n3 create {\"rules\":\"%s\"}\n"
                     "2 seat {\"ticket\":\"$ticket\"} &\n3 seat {\"ticket\":\"$ticket\"}\n",
                     fuzz_rules_at(pack, 0)->entry.id,
                     fuzz_rules_at(pack, fuzz_rules_count(pack) - 1)->entry.id);
    fuzz_stage_perform(stage, rp_buffer_bytes(&script));
    rp_buffer_free(&script);
    FUZZ_REQUIRE(stage->clients[FUZZ_PLAYERS].replies == 2);
    stage->clients[FUZZ_PLAYERS].replies = 0;
}

static bool run(const fuzz_input *input)
{
    const fuzz_example *example = fuzz_example_named(input->arguments[0]);
    fuzz_stage stage;
    fuzz_stage_open(&stage, example);
    set_scene(&stage, example->pack);
    fuzz_stage_perform(&stage, input->body);
    fuzz_stage_close(&stage);
    return stage.clients[FUZZ_PLAYERS].replies > 0;
}

static size_t count_commands(void)
{
    size_t count = 0;
    while (rp_admin_commands[count].name) count++;
    return count;
}

static void invent(const fuzz_input *input, rp_buffer *out)
{
    static const char *const operators[] = {"", "", "0", "1"};
    const rp_pack *pack = fuzz_example_named(input->arguments[0])->pack;
    if (fuzz_below(4) == 0) {
        fuzz_invent_step(pack, out);
        return;
    }
    rp_buffer_printf(out, "%s", FUZZ_ANY(operators));
    fuzz_invent_command(pack, &rp_admin_commands[fuzz_below(count_commands())], out);
    if (fuzz_below(4) == 0) rp_buffer_printf(out, " &");
}

/* Each command once, a few to a seed, taking the examples in turn. */
static void sow(fuzz_seeds *seeds)
{
    enum { COMMANDS_PER_SEED = 3 };
    const fuzz_example_list *examples = fuzz_examples();
    rp_buffer body = {0};
    for (size_t i = 0; i < count_commands(); i++) {
        const fuzz_example *example = &examples->items[seeds->inputs.count % examples->count];
        fuzz_invent_command(example->pack, &rp_admin_commands[i], &body);
        rp_buffer_printf(&body, "\n");
        fuzz_words(seeds, rp_admin_commands[i].name);
        if ((i + 1) % COMMANDS_PER_SEED == 0 || i + 1 == count_commands())
            fuzz_seed(seeds, &body, "script %s", example->name);
    }
    fuzz_words(seeds, "more ' \" SELECT FROM WHERE UNION WITH RECURSIVE json_each live_entities");
}

static const fuzz_form forms[] = {{"script", FUZZ_TEXT, run, invent}};

const fuzz_target fuzz_console = {"console", RP_SLICE_OF(forms), sow};

/* A hub and a node, between which any order, report, result or answer may be changed on its way;
 * and the fragments that those travel as. */
#include "tests/fuzz/support/bus.h"
#include "tests/fuzz/support/script.h"

/* A piece is a line of a script, or else takes the place of the next message of its kind. */
enum { STEP = FUZZ_MESSAGE_KINDS, ACTIONS };

typedef struct {
    fuzz_stage stage;
    rp_buffer forgeries[FUZZ_MESSAGE_KINDS]; /* pieces that wait their turn */
    rp_buffer *seed;                         /* while one is being recorded */
} cluster;

static bool is_signed(fuzz_message_kind kind)
{
    return kind == FUZZ_REPORT || kind == FUZZ_RESULT;
}

/* A signature would stop every mutation at the door, so it gets the node's own. */
static void forge(void *context, fuzz_message_kind kind, rp_buffer *message)
{
    cluster *c = context;
    rp_buffer *waiting = &c->forgeries[kind];
    rp_bytes rest = rp_buffer_bytes(waiting);
    fuzz_piece piece = {0};
    if (!fuzz_piece_take(&rest, &piece)) return;
    rp_buffer_drop_front(waiting, waiting->size - rest.size);
    message->size = 0;
    rp_buffer_append(message, piece.bytes);
    free((void *)piece.bytes.data);
    if (is_signed(kind) && message->size > 0)
        rp_envelope_seal(message, &c->stage.server->node.parts.node.signer);
}

static void open_cluster(cluster *c, const fuzz_example *example, fuzz_meddler *meddler)
{
    fuzz_stage_open_cluster(&c->stage, example);
    fuzz_stage_perform(&c->stage, rp_bytes_of_text("0 login &\n1 login\nwait 300\n"));
    FUZZ_REQUIRE(rp_sites_least_loaded(&c->stage.server->main.parts.sites));
    c->stage.clients[0].replies = c->stage.clients[1].replies = 0;
    fuzz_bus_set_meddler(meddler, c);
}

static bool close_cluster(cluster *c)
{
    fuzz_bus_set_meddler(NULL, NULL);
    for (size_t i = 0; i < RP_COUNT(c->forgeries); i++) rp_buffer_free(&c->forgeries[i]);
    return fuzz_stage_close(&c->stage);
}

static bool run_messages(const fuzz_input *input)
{
    cluster c = {0};
    open_cluster(&c, fuzz_example_named(input->arguments[0]), forge);
    rp_bytes body = input->body;
    for (fuzz_piece piece = {0}; fuzz_piece_take(&body, &piece);) {
        int action = piece.action % ACTIONS;
        if (action == STEP)
            fuzz_stage_perform(&c.stage, piece.bytes);
        else
            fuzz_piece_write(&c.forgeries[action], action, piece.bytes);
    }
    return close_cluster(&c);
}

/* Fragments. A piece's first byte is the time that passes after it. */

static bool run_fragments(const fuzz_input *input)
{
    enum { STEP_MS = 20 };
    rp_assembler assembler = {0};
    int64_t now_ms = 0;
    size_t given = 0;
    size_t assembled = 0;
    rp_bytes body = input->body;
    for (fuzz_piece piece = {0}; fuzz_piece_take(&body, &piece);) {
        rp_buffer message;
        given += piece.bytes.size;
        if (rp_assembler_take(&assembler, piece.bytes, now_ms, &message)) assembled += message.size;
        FUZZ_REQUIRE(assembled <= given && assembler.bytes <= RP_ASSEMBLER_BYTES_MAX);
        rp_buffer_free(&message);
        rp_assembler_expire(&assembler, now_ms += (int64_t)piece.action * STEP_MS);
    }
    rp_assembler_expire(&assembler, now_ms + RP_ASSEMBLER_PATIENCE_MS + 1);
    FUZZ_REQUIRE(!assembler.assemblies && assembler.bytes == 0);
    return assembled > 0;
}

/* Seeds are what the two really send each other. Clients 0 and 1 are at the hub, and the others at
 * the node. */

#define SEAT " seat {\"ticket\":\"^ticket\"}\n"

static void record(void *context, fuzz_message_kind kind, rp_buffer *message)
{
    rp_bytes plain = rp_buffer_bytes(message);
    FUZZ_REQUIRE(!is_signed(kind) || rp_envelope_open(&plain, &(rp_key){0}));
    fuzz_piece_write(((cluster *)context)->seed, (int)kind, plain);
}

/* Empties `script`. */
static void sow_script(fuzz_seeds *seeds, const fuzz_example *example, rp_buffer *script)
{
    rp_buffer body = {0};
    cluster c = {.seed = &body};
    open_cluster(&c, example, record);
    for (rp_bytes rest = rp_buffer_bytes(script); rest.size > 0;) {
        rp_bytes line = rp_bytes_take_line(&rest);
        fuzz_stage_perform(&c.stage, line);
        fuzz_piece_write(&body, STEP, line);
    }
    close_cluster(&c);
    fuzz_seed(seeds, &body, "messages %s", example->name);
    rp_buffer_free(script);
}

static void write_match(rp_buffer *out, const rp_rules *rules)
{
    const char *id = rules->entry.id;
    if (rules->ranked_players == 2)
        rp_buffer_printf(
            out, "0 queue {\"rules\":\"%s\"}\n1 queue {\"rules\":\"%s\"}\nwait 1100\n2" SEAT, id,
            id);
    else
        rp_buffer_printf(
            out, "0 join {\"rules\":\"%s\"}\n2" SEAT "1 join {\"rules\":\"%s\"}\n3" SEAT, id, id);
    rp_buffer_printf(out, "2 play 3\n1 list\n2 drop\n0 unfinished\n> close ROOM2\n"
                          "0 join {\"rematch\":\"$room\"}\n1 watch {\"match\":\"$room\"}\n");
}

/* One rule set of each sort that the pack has. */
static void sow_matches(fuzz_seeds *seeds, const fuzz_example *example)
{
    bool is_sown[2][2] = {0};
    rp_buffer script = {0};
    for (size_t i = 0; i < fuzz_rules_count(example->pack); i++) {
        const rp_rules *rules = fuzz_rules_at(example->pack, i);
        bool *sort = &is_sown[rules->ranked_players == 2][rp_mode_has_turns(rules->mode)];
        if (*sort) continue;
        *sort = true;
        write_match(&script, rules);
        sow_script(seeds, example, &script);
    }
}

static void sow_commands(fuzz_seeds *seeds, const fuzz_example *example)
{
    static const char *const scripts[] = {
        "1 join {\"code\":\"^code\"}\n1 join {\"room\":\"^room\",\"spectate\":true}\nwait 1000\n",
        "> status\n> nodes\n> rooms\n> players\n> room ROOM2\n> tail ROOM2\n",
        "> mute 1 1h hush\n> announce hello\n> kick 1\n> ban 10.0.0.0/8 1h\n0 delete_account\n",
        "> drain node\n> undrain node\n> reload\n",
        "> backup\n",
    };
    rp_buffer script = {0};
    for (size_t i = 0; i < RP_COUNT(scripts); i++) {
        rp_buffer_printf(&script, "0 create {\"rules\":\"%s\",\"private\":true}\n2" SEAT "%s",
                         fuzz_rules_at(example->pack, 0)->entry.id, scripts[i]);
        sow_script(seeds, example, &script);
    }
}

static void sow_fragments(fuzz_seeds *seeds)
{
    rp_bytes message = rp_bytes_of_text("in fragments");
    rp_buffer body = {0};
    rp_buffer fragment = {0};
    for (size_t offset = 0, next = 0; offset < message.size; offset = next) {
        for (uint64_t id = 1; id <= 2; id++) {
            next = rp_fragment_write(&fragment, id, message, offset, RP_FRAGMENT_HEAD_BYTES + 5);
            fuzz_piece_write(&body, 1, rp_buffer_bytes(&fragment));
        }
    }
    rp_buffer_free(&fragment);
    fuzz_seed(seeds, &body, "fragments");
}

static void sow(fuzz_seeds *seeds)
{
    const fuzz_example_list *examples = fuzz_examples();
    RP_EACH (const fuzz_example, example, examples) sow_matches(seeds, example);
    sow_commands(seeds, fuzz_example_named("busy"));
    sow_fragments(seeds);
    fuzz_words(seeds, "reply error unavailable server_full not_found create join rematch after");
}

static const fuzz_form forms[] = {
    {"messages", FUZZ_MESSAGEPACK, run_messages},
    {"fragments", FUZZ_BYTES, run_fragments},
};

const fuzz_target fuzz_cluster = {"cluster", RP_SLICE_OF(forms), sow};

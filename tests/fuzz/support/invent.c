#include "tests/fuzz/support/invent.h"

#include "tests/fuzz/support/script.h"
#include "tests/fuzz/support/system.h"

#include <inttypes.h>
#include <stdio.h>

static int64_t any_number(void)
{
    return fuzz_below(4) ? (int64_t)fuzz_below(6) : fuzz_extreme_number();
}

/* Of the section that goes by that name, in the singular or the plural; or else of any. */
static const char *any_id(const rp_pack *pack, const char *name)
{
    const rp_section *section = &pack->catalog.items[fuzz_below(pack->catalog.count)];
    RP_EACH (const rp_section, each, &pack->catalog)
        if (strncasecmp(each->name, name, strlen(name) - 1) == 0) section = each;
    size_t count = section->entries.count;
    return count ? section->entries.items[fuzz_below(count)]->id : "none";
}

static void append_any_text(rp_buffer *out, size_t size_max)
{
    static const char *const texts[] = {"Ada",    "Bo",   "arena",         "battle", "puzzle",
                                        "easy",   "hard", "correct horse", "Guest1", "%s%n",
                                        "\u200f", "",     "other password"};
    if (fuzz_below(8)) {
        rp_buffer_printf(out, "%s", FUZZ_ANY(texts));
        return;
    }
    /* Up to the limit, and unevenly, so that whatever cuts it short may cut a character. */
    size_t end = out->size + RP_MIN(size_max, (size_t)RP_CHAT_BYTES_MAX);
    rp_buffer_printf(out, "%.*s", (int)fuzz_below(3), "xx");
    while (out->size + strlen("\u5263") <= end) rp_buffer_printf(out, "\u5263");
}

/* Requests */

static json_t *any_text(size_t size_max)
{
    rp_buffer text = {0};
    append_any_text(&text, size_max);
    json_t *string = json_string((const char *)text.data);
    rp_buffer_free(&text);
    return string;
}

/* Mostly what came under the parameter's own name. */
static json_t *any_memory(const char *name)
{
    static const char *const keys[] = {"room", "account", "pack", "ticket", "code", "token_id"};
    return json_sprintf("%c%s", fuzz_below(2) ? '$' : '^', fuzz_below(4) ? name : FUZZ_ANY(keys));
}

static json_t *any_picks(const rp_pack *pack, const char *name)
{
    const rp_schema *schema = fuzz_rules_at(pack, fuzz_below(fuzz_rules_count(pack)))->mode->schema;
    const rp_kind *kind = strcmp(name, "loadout") == 0 ? &schema->loadout : &schema->setup;
    if (strcmp(name, kind->name) != 0 && schema->choices.count > 0)
        kind = &schema->choices.items[fuzz_below(schema->choices.count)];
    json_t *picks = json_object();
    RP_EACH (const rp_field, field, &kind->fields)
        if (fuzz_below(3))
            json_object_set_new(picks, field->name,
                                fuzz_below(3)   ? json_integer(any_number())
                                : fuzz_below(4) ? json_string(any_id(pack, field->type))
                                                : any_text(RP_NAME_BYTES_MAX));
    return picks;
}

static json_t *any_value(const rp_pack *pack, const rp_parameter *parameter)
{
    const char *name = parameter->name;
    switch (parameter->type) {
    case RP_PARAMETER_ID: return fuzz_below(2) ? any_memory(name) : json_integer(any_number());
    case RP_PARAMETER_NUMBER: return json_real((double)any_number() / 2);
    case RP_PARAMETER_FLAG: return json_boolean(fuzz_below(2));
    case RP_PARAMETER_BINARY: return any_memory(name);
    case RP_PARAMETER_MAP: return any_picks(pack, name);
    case RP_PARAMETER_TEXTS: return json_pack("[so]", any_id(pack, name), any_text(100));
    default:
        if (fuzz_below(3) == 0) return any_memory(name);
        return fuzz_below(2) ? json_string(any_id(pack, name)) : any_text(parameter->size_max);
    }
}

void fuzz_invent_request(const rp_pack *pack, const rp_request_rule *rule, rp_buffer *out)
{
    json_t *request = json_object();
    for (size_t i = 0; i < RP_COUNT(rule->parameters) && rule->parameters[i].name; i++)
        if (rule->parameters[i].required || fuzz_below(3) == 0)
            json_object_set_new(request, rule->parameters[i].name,
                                any_value(pack, &rule->parameters[i]));
    char *text = json_dumps(request, JSON_COMPACT);
    rp_buffer_printf(out, " %s %s", rule->name, text);
    free(text);
    json_decref(request);
}

void fuzz_invent_step(const rp_pack *pack, rp_buffer *out)
{
    static const int waits_ms[] = {20, 300, 1100, 2500, 11000, 70000};
    static const char *const habits[] = {
        "drop",
        "play 9",
        "login {\"token\":\"$token\"}",
        "seat {\"ticket\":\"$ticket\"}",
        "resume {\"room\":\"$room\",\"secret\":\"$secret\"}",
    };
    size_t kind = fuzz_below(40);
    if (kind == 0) {
        rp_buffer_printf(out, "restart");
        return;
    }
    if (kind < 4) {
        rp_buffer_printf(out, "wait %d", FUZZ_ANY(waits_ms));
        return;
    }
    rp_buffer_printf(out, "%zu", fuzz_below(fuzz_below(2) ? 2 : FUZZ_PLAYERS));
    if (kind < 12)
        rp_buffer_printf(out, " %s", FUZZ_ANY(habits));
    else
        fuzz_invent_request(pack, &FUZZ_ANY(rp_request_rules), out);
    if (fuzz_below(4) == 0) rp_buffer_printf(out, " &");
}

/* Commands */

static void append_argument(const rp_pack *pack, const char *name, rp_buffer *out)
{
    static const struct {
        const char *name, *examples[5];
    } usual[] = {
        {"ACCOUNT", {"1", "2", "4", "Guest3", "@Ada"}},
        {"ADDRESS", {"127.0.0.1", "10.0.0.0/8", "::1", "2001:db8::/0", "::ffff:1.2.3.4/120"}},
        {"ROOM", {"ROOM0", "ROOM1", "ROOM2", "ROOM3", "1"}},
        {"TIME", {"1s", "30m", "12h", "7d", "99999999999d"}},
        {"ROLE", {"owner", "moderator", "read-only", "none", "local"}},
        {"TABLE", {"accounts", "matches", "live_rooms", "live_players", "audit"}},
        {"FOLDER", {"/copy", "/copy", "copy", "/", "''"}},
        {"QUERY",
         {"SELECT * FROM live_rooms, live_players", "SELECT x'ff', 1e999, NULL, char(27, 0)",
          "SELECT * FROM matches", "SELECT 1; SELECT 2", "DELETE FROM audit"}},
    };
    for (size_t i = 0; i < RP_COUNT(usual); i++) {
        if (!strstr(name, usual[i].name) || fuzz_below(strchr(name, '|') ? 2 : 8) == 0) continue;
        rp_buffer_printf(out, "%s", FUZZ_ANY(usual[i].examples));
        return;
    }
    switch (fuzz_below(4)) {
    case 0: rp_buffer_printf(out, "%" PRId64, any_number()); break;
    case 1: append_any_text(out, RP_CHAT_BYTES_MAX); break;
    default: rp_buffer_printf(out, "%s", any_id(pack, name));
    }
}

void fuzz_invent_command(const rp_pack *pack, const rp_admin_command *command, rp_buffer *out)
{
    rp_buffer_printf(out, "> %s", command->name);
    char name[64];
    int size;
    for (const char *usage = command->arguments; sscanf(usage, " %63s%n", name, &size) == 1;
         usage += size) {
        bool is_optional = name[0] == '[';
        if (is_optional && fuzz_below(3) == 0) return;
        name[strcspn(name, "].")] = '\0';
        rp_buffer_printf(out, " ");
        append_argument(pack, name + is_optional, out);
    }
}

/* The settings, written down: their values for people, and their schema for editors. */
#include "base/text.h"
#include "server/content/config.h"
#include "server/content/json_schema.h"

#include <inttypes.h>

enum { ORIGIN_COLUMN = 48 };

/* JSON's quoting is also YAML's. */
static void append_quoted(rp_buffer *out, const char *text)
{
    rp_buffer harmless = {0};
    rp_text_append_without_logins(&harmless, text);
    json_t *string = json_string((const char *)harmless.data);
    char *quoted = string ? json_dumps(string, JSON_ENCODE_ANY) : NULL;
    rp_text_append_printable(out, quoted ? rp_bytes_of_text(quoted) : rp_buffer_bytes(&harmless));
    free(quoted);
    json_decref(string);
    rp_buffer_free(&harmless);
}

static void append_value(rp_buffer *out, const rp_option *option)
{
    if (option->flag) {
        rp_buffer_printf(out, "%s", *option->flag ? "true" : "false");
    } else if (option->integer) {
        rp_buffer_printf(out, "%" PRId64, *option->integer);
    } else if (option->text) {
        if (*option->text) append_quoted(out, *option->text);
    } else {
        rp_buffer_printf(out, "[");
        for (size_t i = 0; i < option->texts->count; i++) {
            if (i > 0) rp_buffer_printf(out, ", ");
            append_quoted(out, option->texts->items[i]);
        }
        rp_buffer_printf(out, "]");
    }
}

void rp_config_format(const rp_config *config, rp_buffer *out)
{
    for (size_t i = 0; i < config->command->options.count; i++) {
        const rp_option *option = &config->command->options.items[i];
        if (option->heading)
            rp_buffer_printf(out, "%s# %s\n", out->size > 0 ? "\n" : "", option->heading);
        if (!rp_config_has_key(option)) continue;
        size_t start = out->size;
        rp_buffer_printf(out, "%s:%s", option->name, option->text && !*option->text ? "" : " ");
        append_value(out, option);
        if (config->origins[i]) {
            rp_buffer_printf(out, "%*s# from ", RP_MAX(ORIGIN_COLUMN - (int)(out->size - start), 2),
                             "");
            rp_text_append_printable(out, rp_bytes_of_text(config->origins[i]));
        }
        rp_buffer_printf(out, "\n");
    }
}

static json_t *describe_choices(const rp_option *option)
{
    json_t *choices = json_array();
    for (rp_bytes rest = rp_bytes_of_text(option->argument); rest.size > 0;) {
        rp_bytes choice = rp_option_take_choice(&rest);
        json_array_append_new(choices, json_stringn((const char *)choice.data, choice.size));
    }
    json_array_append_new(choices, json_null());
    return json_pack("{so}", "enum", choices);
}

/* A key with no value is as good as none, so each may be null. */
static json_t *describe_values(const rp_option *option)
{
    if (option->flag) return json_pack("{s[ss]}", "type", "boolean", "null");
    if (option->integer)
        return json_pack("{s[ss] sI sI}", "type", "integer", "null", "minimum",
                         (json_int_t)option->min, "maximum", (json_int_t)option->max);
    if (option->texts)
        return json_pack("{s[sss] s{ss} si}", "type", "array", "string", "null", "items", "type",
                         "string", "maxItems", RP_OPTION_REPEATS_MAX);
    return rp_option_has_choices(option) ? describe_choices(option)
                                         : json_pack("{s[ss]}", "type", "string", "null");
}

json_t *rp_config_json_schema(const rp_command *command)
{
    json_t *properties = json_object();
    RP_EACH (const rp_option, option, &command->options) {
        if (!rp_config_has_key(option)) continue;
        json_t *schema = describe_values(option);
        json_object_set_new(schema, "description",
                            option->argument
                                ? json_sprintf("%s: %s", option->argument, option->help)
                                : json_string(option->help));
        if (option->otherwise)
            json_object_set_new(schema, "default", json_integer(option->otherwise));
        if (option->otherwise_text)
            json_object_set_new(schema, "default", json_string(option->otherwise_text));
        json_object_set_new(properties, option->name, schema);
    }
    return rp_json_schema("The configuration of a Riposte server",
                          json_pack("{s[ss] sb so}", "type", "object", "null",
                                    "additionalProperties", false, "properties", properties));
}

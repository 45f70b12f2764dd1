#include "tests/unit/triggers/goods.h"

#include "server/game/common/script.h"

static const char *joined(const char *so_far, const char *next)
{
    return so_far[0] ? format_text("%s %s", so_far, next) : next;
}

void bring(rp_match *match, int64_t account, const char *possessions)
{
    const rp_catalog *catalog = match->rules->catalog;
    rp_character *character = rp_character_new(catalog);
    char *rest = (char *)format_text("%s", possessions);
    for (char *count; (count = strsep(&rest, " ")) && count[0];) {
        const char *id = strsep(&count, "=");
        const rp_entry *goods = rp_catalog_find(catalog, "goods", rp_bytes_of_text(id));
        if (goods && count)
            character->possessions[goods->index] =
                (rp_possession){(int32_t)strtol(count, NULL, 10), strchr(count, '!') != NULL};
        else
            cr_assert_fail("there are no goods '%s'", id);
    }
    rp_character_work_out(character);
    rp_match_bring(match, account, character);
    free(character);
}

const char *dealings_of(const rp_match *match, int64_t account)
{
    rp_result result;
    rp_match_result(match, &result);
    const char *text = "";
    RP_EACH (const rp_dealing, dealing, &result.dealings) {
        if (dealing->account != account) continue;
        text = joined(text, format_text("%s%+d", dealing->goods, dealing->change));
        if (dealing->needed) text = format_text("%s(has %d)", text, dealing->needed);
        if (dealing->below) text = format_text("%s(under %d)", text, dealing->below);
    }
    rp_result_free(&result);
    return text;
}

const char *variables_of(const rp_match *match)
{
    const rp_mode *mode = match->rules->mode;
    size_t kind = mode->schema->entities.count - RP_SCRIPT_ENTITY_KINDS + RP_SCRIPT_VARIABLE;
    rp_view view = {0};
    mode->view(match, RP_NO_SEAT, &view);
    const char *text = "";
    RP_EACH (const rp_entity, entity, &view.entities) {
        if ((size_t)entity->kind != kind) continue;
        const int32_t *fields = rp_view_fields(&view, entity);
        const rp_entry *variable = rp_catalog_at(match->rules->catalog, "variables", fields[1]);
        text = joined(text, format_text("%s=%d", variable->id, fields[0]));
    }
    rp_view_free(&view);
    return text;
}

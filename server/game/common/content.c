#include "server/game/common/content.h"

const rp_section *rp_catalog_section(const rp_catalog *catalog, const char *section)
{
    RP_EACH (const rp_section, candidate, catalog)
        if (strcmp(candidate->name, section) == 0) return candidate;
    return NULL;
}

const void *rp_catalog_at(const rp_catalog *catalog, const char *section, int32_t index)
{
    const rp_section *found = rp_catalog_section(catalog, section);
    return found && index >= 0 && (size_t)index < found->entries.count ? found->entries.items[index]
                                                                       : NULL;
}

const void *rp_catalog_find(const rp_catalog *catalog, const char *section, rp_bytes id)
{
    const rp_section *found = rp_catalog_section(catalog, section);
    for (size_t i = 0; found && i < found->entries.count; i++)
        if (rp_bytes_equal(rp_bytes_of_text(found->entries.items[i]->id), id))
            return found->entries.items[i];
    return NULL;
}

int32_t rp_catalog_range(const rp_catalog *catalog, const rp_field *field)
{
    if (field->values) {
        int32_t count = 0;
        while (field->values[count]) count++;
        return count;
    }
    const rp_section *section = rp_catalog_section(catalog, field->type);
    return section ? (int32_t)section->entries.count : INT32_MAX;
}

const char *rp_catalog_word(const rp_catalog *catalog, const rp_field *field, int32_t value)
{
    if (field->values)
        return value >= 0 && value < rp_catalog_range(catalog, field) ? field->values[value] : NULL;
    const rp_entry *entry = rp_catalog_at(catalog, field->type, value);
    return entry ? entry->id : NULL;
}

bool rp_catalog_value(const rp_catalog *catalog, const rp_field *field, rp_bytes word,
                      int32_t *value)
{
    if (!field->values) {
        *value = rp_index_of(rp_catalog_find(catalog, field->type, word));
        return *value != RP_NO_ENTRY;
    }
    for (*value = 0; field->values[*value]; ++*value)
        if (rp_bytes_equal(rp_bytes_of_text(field->values[*value]), word)) return true;
    return false;
}

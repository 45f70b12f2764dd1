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

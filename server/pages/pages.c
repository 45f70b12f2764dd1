#include "server/pages/pages.h"

#include "base/memory.h"

#include <sodium.h>
#include <stdio.h>

#define TEXT(kind) "text/" kind "; charset=utf-8"

static const struct {
    const char *path, *file, *type;
} routes[] = {
    {"/", "index.html", TEXT("html")},          {"/admin", "admin.html", TEXT("html")},
    {"/admin.css", "admin.css", TEXT("css")},   {"/admin.js", "admin.js", TEXT("javascript")},
    {"/game.css", "game.css", TEXT("css")},     {"/game.js", "game.js", TEXT("javascript")},
    {"/icon.svg", "icon.svg", "image/svg+xml"},
};

static rp_bytes content_of(const char *name, const char *suffix)
{
    size_t size = strlen(name);
    for (size_t i = 0; i < rp_page_files.count; i++) {
        const rp_file *file = &rp_page_files.items[i];
        if (strncmp(file->name, name, size) == 0 && strcmp(file->name + size, suffix) == 0)
            return file->content;
    }
    return (rp_bytes){0};
}

/* A gzip file ends in the checksum and the size of its content, so nothing need be hashed. */
static void write_tag(rp_page *page)
{
    enum { TRAILER_BYTES = 8 };
    char hex[2 * TRAILER_BYTES + 1];
    const uint8_t *trailer = page->gzipped.data + page->gzipped.size - TRAILER_BYTES;
    snprintf(page->tag, sizeof page->tag, "W/\"%s\"",
             sodium_bin2hex(hex, sizeof hex, trailer, TRAILER_BYTES));
}

bool rp_page_find(rp_bytes path, rp_page *page)
{
    for (size_t i = 0; i < RP_COUNT(routes); i++) {
        if (!rp_bytes_equal(path, rp_bytes_of_text(routes[i].path))) continue;
        *page = (rp_page){routes[i].type, content_of(routes[i].file, ""),
                          content_of(routes[i].file, ".gz")};
        if (!page->gzipped.data) return false;
        write_tag(page);
        return true;
    }
    return false;
}

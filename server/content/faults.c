#include "server/content/faults.h"

#include "base/text.h"

#include <stdarg.h>

void rp_faults_add(rp_faults *faults, rp_place place, const char *format, ...)
{
    if (faults->count++ >= RP_FAULTS_MAX) return;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    place.file = rp_pool_copy(&faults->strings, place.file, strlen(place.file));
    *RP_LIST_ADD(&faults->kept) =
        (rp_fault){place, rp_pool_copy(&faults->strings, text, strlen(text))};
}

static int compare_places(const void *a, const void *b)
{
    const rp_fault *first = a;
    const rp_fault *second = b;
    int order = strcmp(first->place.file, second->place.file);
    if (order == 0) order = RP_COMPARE(first->place.line, second->place.line);
    if (order == 0) order = RP_COMPARE(first->place.column, second->place.column);
    return order ? order : strcmp(first->text, second->text);
}

void rp_faults_format(rp_faults *faults, rp_buffer *out)
{
    RP_LIST_SORT(&faults->kept, compare_places);
    RP_EACH (const rp_fault, fault, &faults->kept) {
        rp_text_append_printable(out, rp_bytes_of_text(fault->place.file));
        if (fault->place.line)
            rp_buffer_printf(out, ":%d:%d", fault->place.line, fault->place.column);
        rp_buffer_printf(out, ": ");
        rp_text_append_printable(out, rp_bytes_of_text(fault->text));
        rp_buffer_printf(out, "\n");
    }
    if (faults->count > faults->kept.count)
        rp_buffer_printf(out, "and %zu more\n", faults->count - faults->kept.count);
}

void rp_faults_print(rp_faults *faults, FILE *stream)
{
    rp_buffer lines = {0};
    rp_faults_format(faults, &lines);
    if (lines.size > 0) fwrite(lines.data, 1, lines.size, stream);
    fflush(stream);
    rp_buffer_free(&lines);
}

void rp_faults_free(rp_faults *faults)
{
    free(faults->kept.items);
    rp_pool_free(&faults->strings);
    *faults = (rp_faults){0};
}

#include "server/cluster/fragments.h"

#include "base/memory.h"

#include <utlist.h>

enum { ID_BYTES = 8, SIZE_BYTES = 4 };

typedef struct rp_assembly {
    uint64_t id;
    size_t size;
    rp_buffer received;
    int64_t heard_at_ms;
    struct rp_assembly *prev, *next;
} assembly;

static void write_number(rp_buffer *out, uint64_t number, size_t bytes)
{
    while (bytes-- > 0) *rp_buffer_extend(out, 1) = (uint8_t)(number >> 8 * bytes);
}

static uint64_t take_number(rp_bytes *in, size_t bytes)
{
    uint64_t number = 0;
    while (bytes-- > 0) number = number << 8 | *rp_bytes_take(in, 1).data;
    return number;
}

size_t rp_fragment_write(rp_buffer *out, uint64_t id, rp_bytes message, size_t offset,
                         size_t size_max)
{
    out->size = 0;
    write_number(out, id, ID_BYTES);
    write_number(out, message.size, SIZE_BYTES);
    write_number(out, offset, SIZE_BYTES);
    rp_bytes_take(&message, offset);
    rp_bytes content = rp_bytes_take(&message, size_max - RP_FRAGMENT_HEAD_BYTES);
    rp_buffer_append(out, content);
    return offset + content.size;
}

static assembly *begin(rp_assembler *assembler, uint64_t id, size_t size)
{
    const assembly *each;
    int count;
    DL_COUNT(assembler->assemblies, each, count);
    if (count == RP_ASSEMBLER_MESSAGES_MAX || assembler->bytes + size > RP_ASSEMBLER_BYTES_MAX)
        return NULL;
    assembly *begun = rp_alloc(sizeof *begun);
    *begun = (assembly){id, size};
    assembler->bytes += size;
    DL_APPEND(assembler->assemblies, begun);
    return begun;
}

static void end(rp_assembler *assembler, assembly *ended)
{
    DL_DELETE(assembler->assemblies, ended);
    assembler->bytes -= ended->size;
    rp_buffer_free(&ended->received);
    free(ended);
}

bool rp_assembler_take(rp_assembler *assembler, rp_bytes fragment, int64_t now_ms,
                       rp_buffer *message)
{
    *message = (rp_buffer){0};
    if (fragment.size < RP_FRAGMENT_HEAD_BYTES) return false;
    uint64_t id = take_number(&fragment, ID_BYTES);
    uint64_t size = take_number(&fragment, SIZE_BYTES);
    uint64_t offset = take_number(&fragment, SIZE_BYTES);
    if (size > RP_BUS_MESSAGE_BYTES_MAX || offset + fragment.size > size) return false;
    if (fragment.size == size) {
        rp_buffer_append(message, fragment);
        return true;
    }

    assembly *found;
    DL_SEARCH_SCALAR(assembler->assemblies, found, id, id);
    if (!found && offset == 0) found = begin(assembler, id, size);
    if (!found) return false;
    if (size != found->size || offset != found->received.size) {
        end(assembler, found);
        return false;
    }
    rp_buffer_append(&found->received, fragment);
    found->heard_at_ms = now_ms;
    if (found->received.size < size) return false;
    *message = found->received;
    found->received = (rp_buffer){0};
    end(assembler, found);
    return true;
}

void rp_assembler_expire(rp_assembler *assembler, int64_t now_ms)
{
    assembly *each;
    assembly *next;
    DL_FOREACH_SAFE (assembler->assemblies, each, next)
        if (now_ms - each->heard_at_ms > RP_ASSEMBLER_PATIENCE_MS) end(assembler, each);
}

void rp_assembler_free(rp_assembler *assembler)
{
    while (assembler->assemblies) end(assembler, assembler->assemblies);
}

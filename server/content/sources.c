/* The value is a MessagePack array of names and contents in turn. */
#include "server/content/sources.h"

#include "proto/read.h"
#include "proto/write.h"

void rp_pack_keep_sources(rp_pack *pack, const rp_files *files)
{
    rp_buffer out = {0};
    rp_write_array(&out, 2 * files->count);
    RP_EACH (const rp_file, file, files) {
        rp_write_binary(&out, rp_bytes_of_text(file->name));
        rp_write_binary(&out, file->content);
    }
    pack->sources = (rp_bytes){rp_pool_copy(&pack->tables, out.data, out.size), out.size};
    rp_buffer_free(&out);
}

static rp_bytes copy_item(rp_pool *pool, const rp_object *items, size_t index)
{
    rp_bytes bytes = rp_object_bytes(rp_object_at(items, index));
    return (rp_bytes){rp_pool_copy(pool, bytes.size ? bytes.data : (const void *)"", bytes.size),
                      bytes.size};
}

rp_pack *rp_pack_compile_sources(rp_bytes sources)
{
    rp_decoder decoder;
    rp_decoder_init(&decoder, 1);
    const rp_object *items = rp_decode(&decoder, sources, sources.size, &(rp_refusal){0});
    rp_pool pool = {0};
    size_t count = rp_object_count(items) / 2;
    rp_file *files = rp_pool_alloc(&pool, count * sizeof *files);
    for (size_t i = 0; i < count; i++)
        files[i] = (rp_file){(const char *)copy_item(&pool, items, 2 * i).data,
                             copy_item(&pool, items, 2 * i + 1)};

    rp_faults faults = {0};
    rp_pack *pack = rp_pack_compile(&(rp_files){files, count}, &faults);
    rp_faults_free(&faults);
    rp_pool_free(&pool);
    rp_decoder_free(&decoder);
    return pack;
}

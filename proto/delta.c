#include "proto/delta.h"

#include "proto/write.h"

enum { GONE = 0, INT_BYTES_MAX = 5, RECORD_BYTES_MAX = (3 + RP_FIELDS_MAX) * INT_BYTES_MAX };
/* Most records say that something has moved, so a mode puts a place in its first two fields. This
 * mask is left out, and the gap negated instead. */
enum { USUAL_MASK = 3 };

static const int32_t zeros[RP_FIELDS_MAX];

/* Writing these is most of what a big room's updates cost. So a record is packed where there is
 * known to be room, by code that the compiler can see through, and then appended whole. */
typedef struct {
    size_t size, count;
    uint8_t bytes[RECORD_BYTES_MAX];
} record;

static inline int append(void *context, const char *data, size_t size)
{
    record *to = context;
    memcpy(to->bytes + to->size, data, size);
    to->size += size;
    return 0;
}

static inline void put(record *to, int32_t value)
{
    msgpack_pack_int32(&(msgpack_packer){to, append}, value);
    to->count++;
}

static void end_record(rp_array *array, record *done)
{
    rp_buffer_append(array->out, (rp_bytes){done->bytes, done->size});
    array->count += done->count;
    done->size = done->count = 0;
}

/* With a table instead of a shift, the compiler compares several fields at once. */
static uint32_t changed_fields(const int32_t *before, const int32_t *after, size_t count)
{
#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
    static const uint32_t bits[] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                    FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};
    uint32_t mask = 0;
    for (size_t i = 0; i < count; i++) mask |= bits[i] & -(uint32_t)(before[i] != after[i]);
    return mask;
}

static void put_differences(record *to, uint32_t mask, const int32_t *before, const int32_t *after)
{
    for (; mask; mask &= mask - 1) {
        int i = __builtin_ctz(mask);
        put(to, (int32_t)((uint32_t)after[i] - (uint32_t)before[i]));
    }
}

static int32_t gap_to(int32_t id, int32_t *last_id)
{
    int32_t gap = id - *last_id;
    *last_id = id;
    return gap;
}

static const rp_entity *entity_at(const rp_view *view, size_t index)
{
    return index < view->entities.count ? &view->entities.items[index] : NULL;
}

void rp_delta_write(rp_buffer *out, const rp_view *baseline, const rp_view *view)
{
    rp_array records = rp_array_begin(out);
    record next = {0};
    int32_t last_id = 0;
    for (size_t old_index = 0, index = 0;;) {
        const rp_entity *old = entity_at(baseline, old_index);
        const rp_entity *entity = entity_at(view, index);
        if (old && (!entity || old->id < entity->id)) {
            put(&next, gap_to(old->id, &last_id));
            put(&next, GONE);
            end_record(&records, &next);
            old_index++;
            continue;
        }
        if (!entity) break;
        index++;
        if (old && old->id == entity->id) old_index++;

        bool is_new = !old || old->id != entity->id || old->kind != entity->kind;
        const int32_t *before = is_new ? zeros : rp_view_fields(baseline, old);
        const int32_t *after = rp_view_fields(view, entity);
        uint32_t mask = changed_fields(before, after, entity->field_count);
        if (!is_new && mask == 0) continue;
        int32_t gap = gap_to(entity->id, &last_id);
        bool is_usual = !is_new && mask == USUAL_MASK;
        put(&next, is_usual ? -gap : gap);
        if (is_new) put(&next, -1 - entity->kind);
        if (!is_usual) put(&next, (int32_t)mask);
        put_differences(&next, mask, before, after);
        end_record(&records, &next);
    }
    rp_array_end(&records);
}

void rp_own_delta_write(rp_buffer *out, const rp_schema *schema, const rp_own *baseline,
                        const rp_own *own)
{
    rp_array items = rp_array_begin(out);
    record change = {0};
    uint32_t mask = changed_fields(baseline->fields, own->fields, schema->own.fields.count);
    if (mask) put(&change, (int32_t)mask);
    put_differences(&change, mask, baseline->fields, own->fields);
    end_record(&items, &change);
    rp_array_end(&items);
}

typedef struct {
    const rp_object *array;
    size_t next;
} reader;

static bool take(reader *r, int32_t *value)
{
    return rp_object_to_int32(rp_object_at(r->array, r->next++), value);
}

static bool take_fields(reader *r, int32_t mask, int32_t *fields, size_t count)
{
    if (mask < 0 || (uint32_t)mask >> count != 0) return false;
    for (; mask; mask &= mask - 1) {
        int32_t *field = &fields[__builtin_ctz((unsigned)mask)];
        int32_t change;
        if (!take(r, &change)) return false;
        *field = (int32_t)((uint32_t)*field + (uint32_t)change);
    }
    return true;
}

/* `old` is the baseline's entity of this id, if it has one. */
static bool apply_record(reader *r, const rp_schema *schema, int32_t id, int32_t mask,
                         const rp_view *baseline, const rp_entity *old, rp_view *view)
{
    if (mask == GONE) return old != NULL;
    if (mask > 0)
        return old && take_fields(r, mask, rp_view_add_copy(view, baseline, old), old->field_count);

    int kind = -1 - mask;
    if ((size_t)kind >= schema->entities.count || !take(r, &mask)) return false;
    return take_fields(r, mask, rp_view_add(view, schema, id, kind),
                       schema->entities.items[kind].fields.count);
}

bool rp_delta_apply(const rp_object *delta, const rp_schema *schema, const rp_view *baseline,
                    rp_view *view)
{
    rp_view_clear(view);
    reader r = {delta, 0};
    size_t old_index = 0;
    const rp_entity *old;
    for (int32_t id = 0, gap; r.next < rp_object_count(delta);) {
        int32_t mask = USUAL_MASK;
        if (!take(&r, &gap) || gap == 0 || llabs(gap) > INT32_MAX - id) return false;
        if (gap > 0 && !take(&r, &mask)) return false;
        id += abs(gap);
        for (; (old = entity_at(baseline, old_index)) && old->id < id; old_index++)
            rp_view_add_copy(view, baseline, old);
        if (old && old->id == id)
            old_index++;
        else
            old = NULL;
        if (!apply_record(&r, schema, id, mask, baseline, old, view)) return false;
    }
    while ((old = entity_at(baseline, old_index++))) rp_view_add_copy(view, baseline, old);
    return rp_object_is(delta, MSGPACK_OBJECT_ARRAY);
}

bool rp_own_delta_apply(const rp_object *delta, const rp_schema *schema, rp_own *own)
{
    if (rp_object_count(delta) == 0) return rp_object_is(delta, MSGPACK_OBJECT_ARRAY);
    reader r = {delta, 0};
    int32_t mask;
    return take(&r, &mask) && take_fields(&r, mask, own->fields, schema->own.fields.count);
}

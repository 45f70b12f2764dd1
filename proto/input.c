#include "proto/input.h"

#include "proto/protocol.h"
#include "proto/write.h"

enum { TYPE, FIRST_TICK, BEHIND, INPUTS, ITEMS };

void rp_inputs_write(rp_buffer *out, const rp_input *inputs, size_t count)
{
    rp_write_array(out, ITEMS);
    rp_write_int(out, RP_ARRAY_INPUT);
    rp_write_int(out, inputs[0].tick);
    rp_write_int(out, inputs[0].tick - inputs[0].seen_tick);
    rp_write_array(out, count);
    for (const rp_input *input = inputs; input < inputs + count; input++) {
        size_t fields = RP_INPUT_FIELDS_MAX;
        while (fields > 0 && input->fields[fields - 1] == 0) fields--;
        rp_write_array(out, fields);
        for (size_t i = 0; i < fields; i++) rp_write_int(out, input->fields[i]);
    }
}

static bool read_fields(const rp_object *array, const rp_schema *schema, rp_input *input,
                        rp_refusal *refusal)
{
    if (!rp_object_is(array, MSGPACK_OBJECT_ARRAY))
        return RP_REFUSE(refusal, RP_BAD_FIELD, "an input must be an array of integers");
    for (size_t i = 0; i < RP_MIN(rp_object_count(array), schema->input.count); i++) {
        const rp_input_field *field = &schema->input.items[i];
        int64_t value;
        if (!rp_object_to_int(rp_object_at(array, i), field->min, field->max, &value))
            return RP_REFUSE(refusal, RP_BAD_FIELD,
                             "an input's '%s' must be an integer from %d to %d", field->name,
                             field->min, field->max);
        input->fields[i] = (int32_t)value;
    }
    return true;
}

bool rp_inputs_read(const rp_object *message, const rp_schema *schema, rp_inputs *inputs,
                    rp_refusal *refusal)
{
    int64_t tick;
    int64_t behind;
    if (!rp_object_to_int(rp_object_at(message, FIRST_TICK), 1, RP_TICK_MAX, &tick))
        return RP_REFUSE(refusal, RP_BAD_FIELD, "an input's tick must be an integer from 1 to %d",
                         RP_TICK_MAX);
    if (!rp_object_to_int(rp_object_at(message, BEHIND), 0, tick, &behind))
        return RP_REFUSE(refusal, RP_BAD_FIELD,
                         "an input's 'behind' must be an integer from 0 to its tick");
    const rp_object *list = rp_object_at(message, INPUTS);
    inputs->count = rp_object_count(list);
    if (inputs->count < 1 || inputs->count > RP_INPUTS_PER_MESSAGE_MAX)
        return RP_REFUSE(refusal, RP_BAD_FIELD, "a message must carry an array of 1 to %d inputs",
                         RP_INPUTS_PER_MESSAGE_MAX);

    for (size_t i = 0; i < inputs->count; i++, tick++) {
        inputs->items[i] = (rp_input){.tick = (int32_t)tick, .seen_tick = (int32_t)(tick - behind)};
        if (!read_fields(rp_object_at(list, i), schema, &inputs->items[i], refusal)) return false;
    }
    return true;
}

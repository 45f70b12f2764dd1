#include "tests/unit/replays/viewer.h"

#include "tests/unit/replays/studio.h"

static bool is_congested(void *context)
{
    return ((const viewer *)context)->is_congested;
}

static void take_update(viewer *v, const rp_update *update)
{
    if (rp_mirror_apply(v->mirror, update) != RP_MIRROR_VERIFIED)
        cr_assert_fail("the update of tick %d does not fit", update->head.tick);
    v->updates++;
    v->snapshots += update->head.baseline_tick == RP_NO_BASELINE;
    for (size_t i = 0; i < rp_object_count(update->events); i++)
        rp_update_read_event(update, i, &v->mirror->schema, RP_LIST_ADD(&v->events));
}

static void receive(void *context, rp_bytes bytes)
{
    viewer *v = context;
    const rp_object *message = rp_decode(&v->decoder, bytes, bytes.size, &(rp_refusal){0});
    const rp_object *schema = rp_object_get(message, "schema");
    rp_update update;
    if (schema) v->mirror = rp_mirror_new(schema);
    if (rp_update_read(message, &update)) take_update(v, &update);
    v->has_ended |= rp_object_get(message, "ended") != NULL;
}

static void dismiss(void *context)
{
    (void)context;
    cr_assert_fail("the replay was refused, or has failed");
}

static void ask(viewer *v, rp_map *keys)
{
    rp_decoder decoder;
    rp_refusal refusal;
    rp_decoder_init(&decoder, RP_REQUEST_VALUES_MAX);
    rp_request request = {
        .body = rp_decode(&decoder, rp_message_end(keys), RP_REQUEST_VALUES_MAX, &refusal)};
    if (v->playback)
        rp_playback_control(v->playback, &request, &refusal);
    else
        v->playback = rp_playback_open(
            &v->playbacks, &request, 1,
            (rp_outlet){.is_congested = is_congested, .send = receive, .dismiss = dismiss}, v,
            &refusal);
    rp_decoder_free(&decoder);
    rp_buffer_free(keys->pairs.out);
}

static void ask_for_update(viewer *v, rp_map *keys)
{
    int before = v->updates;
    v->has_ended = false;
    ask(v, keys);
    while (v->updates == before && !v->has_ended) uv_run(&studio.loop, UV_RUN_NOWAIT);
}

void viewer_open(viewer *v, int64_t match)
{
    *v = (viewer){.playbacks.rooms = &studio.rooms};
    rp_decoder_init(&v->decoder, RP_REQUEST_VALUES_MAX);
    rp_map keys = rp_map_begin(&(rp_buffer){0});
    rp_map_int(&keys, "match", match);
    rp_map_bool(&keys, "paused", true);
    rp_map_int(&keys, "speed", 16);
    ask_for_update(v, &keys);
}

void viewer_close(viewer *v)
{
    rp_playback_close(v->playback);
    studio_settle();
    EXPECT_EQ(v->playbacks.count, 0);
    rp_mirror_free(v->mirror);
    rp_decoder_free(&v->decoder);
    free(v->events.items);
}

void viewer_seek(viewer *v, int32_t tick)
{
    rp_map keys = rp_map_begin(&(rp_buffer){0});
    rp_map_int(&keys, "tick", tick);
    ask_for_update(v, &keys);
}

void viewer_step(viewer *v)
{
    rp_map keys = rp_map_begin(&(rp_buffer){0});
    rp_map_bool(&keys, "step", true);
    ask_for_update(v, &keys);
}

void viewer_unpause(viewer *v)
{
    rp_map keys = rp_map_begin(&(rp_buffer){0});
    rp_map_bool(&keys, "paused", false);
    ask(v, &keys);
}

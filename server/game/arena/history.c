#include "server/game/arena/history.h"

#include "server/game/arena/ids.h"

#include <string.h>

/* Wider than any map. */
enum { DRIFT_MAX = 8000 * RP_METRE };

void rp_history_free(rp_history *history)
{
    for (size_t age = 0; age < RP_COUNT(history->frames); age++)
        free(history->frames[age].poses.items);
}

rp_frame *rp_history_advance(rp_history *history, int32_t age_max)
{
    if (age_max == 0) {
        history->count = 0;
        return NULL;
    }
    int32_t kept = RP_MIN(history->count, age_max);
    rp_frame spare = history->frames[kept];
    memmove(history->frames + 1, history->frames, (size_t)kept * sizeof(rp_frame));
    history->frames[0] = spare;
    history->frames[0].poses.count = 0;
    history->count = kept + 1;
    return history->frames;
}

void rp_history_measure(rp_history *history, int32_t age)
{
    rp_frame *frame = &history->frames[age];
    frame->stride = 0;
    if (age + 1 == history->count) return;
    const rp_frame *before = frame + 1;
    size_t next = 0;
    RP_EACH (const rp_pose, pose, &frame->poses) {
        while (next < before->poses.count && before->poses.items[next].id < pose->id) next++;
        if (next == before->poses.count) break;
        const rp_pose *was = &before->poses.items[next];
        if (was->id != pose->id || was->life != pose->life) continue;
        rp_point moved = rp_point_sub(pose->feet, was->feet);
        frame->stride = RP_MAX(frame->stride, RP_MAX(abs(moved.x), abs(moved.z)));
    }
}

const rp_pose *rp_frame_find(const rp_frame *frame, int32_t id, int32_t life)
{
    const rp_pose *pose = RP_FIND_ID(&frame->poses, id);
    return pose && pose->life == life ? pose : NULL;
}

const rp_pose *rp_history_find(const rp_history *history, int32_t id, int32_t life, int32_t age)
{
    for (age = RP_MIN(age, history->count - 1); age >= 0; age--) {
        const rp_pose *pose = rp_frame_find(&history->frames[age], id, life);
        if (pose) return pose;
    }
    return NULL;
}

int32_t rp_history_drift(const rp_history *history, int32_t age)
{
    int32_t drift = 0;
    for (int32_t i = 0; i < RP_MIN(age, history->count - 1); i++)
        drift = RP_MIN(drift + history->frames[i].stride, DRIFT_MAX);
    return drift;
}

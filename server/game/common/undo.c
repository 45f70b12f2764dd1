#include "server/game/common/undo.h"

void rp_past_free(rp_past *past)
{
    free(past->stack.items);
    *past = (rp_past){0};
}

/* States lie in the stack unaligned, so each passes through `scratch`. */
static void save_past(rp_archive *archive, const rp_state_format *format, const rp_past *past,
                      void *scratch)
{
    size_t stride = format->size + sizeof past->top_turn;
    for (size_t at = 0; at < past->stack.count; at += stride) {
        int32_t turn = past->top_turn;
        if (at + stride < past->stack.count)
            memcpy(&turn, past->stack.items + at + stride + format->size, sizeof turn);
        rp_archive_int(archive, &turn, 1, INT32_MAX);
        format->archive(archive, memcpy(scratch, past->stack.items + at, format->size),
                        format->context);
    }
    rp_archive_int(archive, &(int32_t){0}, 0, 0);
}

static void load_past(rp_archive *archive, const rp_state_format *format, rp_past *past,
                      int32_t last_turn, void *scratch)
{
    for (int32_t turn; (turn = rp_archive_choice(archive, 0, last_turn + 1)) != 0;) {
        rp_archive_require(archive, turn > past->top_turn);
        format->archive(archive, memset(scratch, 0, format->size), format->context);
        rp_past_keep(past, turn, scratch, format->size);
    }
}

void rp_archive_with_past(rp_archive *archive, const rp_state_format *format, void *state,
                          rp_past *past, int32_t last_turn)
{
    if (rp_archive_is_loading(archive)) memset(state, 0, format->size);
    format->archive(archive, state, format->context);
    if (!archive->with_history) return;

    void *scratch = rp_alloc(format->size);
    if (rp_archive_is_loading(archive))
        load_past(archive, format, past, last_turn, scratch);
    else
        save_past(archive, format, past, scratch);
    free(scratch);
}

/* The linker sends the project's allocations through the wrappers here. */
#include "tests/support/audience.h"
#include "tests/support/expect.h"

static size_t allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
#define COUNTED(name, parameters, arguments)                                                       \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        allocations++;                                                                             \
        return __real_##name arguments;                                                            \
    }

COUNTED(malloc, (size_t size), (size))
COUNTED(calloc, (size_t count, size_t size), (count, size))
COUNTED(realloc, (void *old, size_t size), (old, size))
/* NOLINTEND(bugprone-reserved-identifier) */

SUITE(allocation);

static size_t allocations_until(audience *room, int32_t tick)
{
    allocations = 0;
    while (room->busy.match->tick < tick) {
        audience_advance(room, 2);
        for (int seat = 0; seat < AUDIENCE_SIZE; seat++) audience_update(room, seat, &(int64_t){0});
    }
    return allocations;
}

Test(allocation, once_an_arena_has_warmed_up_its_ticks_and_updates_allocate_nothing)
{
    audience room;
    audience_begin(&room, 1);
    /* Lists grow until they have met their peak, so the room first sees the whole match once. */
    cr_assert_gt(allocations_until(&room, 3600), 0, "the wrappers are not in use");
    audience_restart(&room, 1);
    allocations_until(&room, 1800);
    EXPECT_EQ(allocations_until(&room, 3600), 0);
    EXPECT_EQ(room.busy.match->stage, RP_STAGE_PLAYING);
    audience_end(&room);
}

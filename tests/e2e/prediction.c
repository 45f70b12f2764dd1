/* The library's scene, on real sockets. How exact it is belongs to the tests on simulated links. */
#include "tests/e2e/support/library.h"

#include <math.h>
#include <sys/socket.h>

E2E_SUITE(prediction);

enum { HEADING, PACE, FACING, HELD, PRESSED, INPUT_FIELDS };

static int32_t intent[INPUT_FIELDS];
static int packs, swings_cued, swings_told, resumptions;

static const rp_scene *frame(rp_client *client)
{
    for (const rp_notice *notice; (notice = rp_client_poll(client));) {
        REQUIRE(notice->kind != RP_NOTICE_ERROR && notice->kind != RP_NOTICE_DESYNC, "%s",
                notice->message);
        packs += notice->kind == RP_NOTICE_PACK;
        resumptions += notice->kind == RP_NOTICE_RESUMED;
        swings_told += notice->kind == RP_NOTICE_EVENT && strcmp(notice->event.name, "swing") == 0;
    }
    rp_client_input(client, intent, INPUT_FIELDS);
    intent[PRESSED] = 0;
    const rp_scene *scene = rp_client_scene(client);
    swings_cued += scene && scene->began & RP_BEGAN_SWING;
    return scene;
}

/* How far along X the scene shows the player beyond where the server last said. */
static double lead_on_server(rp_client *client)
{
    const rp_scene *scene = frame(client);
    if (!scene) return NAN;
    const rp_mirror *mirror = rp_client_mirror(client);
    int x = rp_mirror_entity_field(mirror, scene->self->kind, "x");
    return scene->self->x - rp_mirror_find(mirror, scene->self->id).fields[x] / 256.0;
}

static void walk_and_stop(rp_client *client)
{
    intent[PACE] = 100;
    WAIT_UNTIL(lead_on_server(client) > 0.25);
    intent[PACE] = 0;
    WAIT_UNTIL(fabs(lead_on_server(client)) < 0.01);
}

static rp_client *seated_client(const server *host)
{
    rp_client *client = ready_client(host->at);
    cr_assert_not(rp_client_predict(client, NULL));
    rp_client_join(client, "pair");
    await(client, RP_NOTICE_SEATED);
    cr_assert_null(rp_client_scene(client));
    return client;
}

Test(prediction, fetches_the_pack_once_and_runs_ahead_of_the_server)
{
    rp_client *client = seated_client(server_start());
    for (int seat = 1; seat <= 2; seat++) {
        cr_assert(rp_client_predict(client, NULL));
        walk_and_stop(client);
        intent[PRESSED] = 1;
        WAIT_UNTIL(frame(client) && swings_told == seat);
        cr_assert_geq(swings_cued, seat);
        cr_assert_eq(packs, 1);

        rp_client_leave(client);
        await(client, RP_NOTICE_LEFT);
        cr_assert_null(rp_client_scene(client));
        rp_client_join(client, "pair");
        await(client, RP_NOTICE_SEATED);
    }
}

Test(prediction, takes_a_pack_that_it_is_given_and_shows_another_player)
{
    server *host = server_start();
    rp_client *client = seated_client(host);
    rp_client_fetch_pack(client);
    const rp_notice *fetched = await(client, RP_NOTICE_PACK);
    rp_value *pack = rp_value_decode(fetched->data, fetched->size);
    cr_assert_not(rp_client_predict(client, rp_value_get(pack, "maps")));
    cr_assert(rp_client_predict(client, pack));
    rp_value_free(pack);

    rp_client *other = seated_client(host);
    await(other, RP_NOTICE_UPDATE);
    const rp_mirror *mirror = rp_client_mirror(other);
    int32_t body = rp_mirror_own(mirror)[rp_mirror_own_field(mirror, "body")];
    intent[PACE] = 100;
    const rp_figure *figure;
    WAIT_UNTIL((frame(other), figure = rp_scene_find(frame(client), body)) && figure->x > 1);
    cr_assert_eq(packs, 0);
    cr_assert_lt(rp_client_seen_tick(client), frame(client)->own_tick);
}

Test(prediction, goes_on_after_a_lost_connection_even_one_that_took_the_pack_with_it)
{
    rp_client *client = seated_client(server_start());
    for (int cut = 1; cut <= 2; cut++) {
        shutdown(rp_client_socket(client, 0).fd, SHUT_RDWR);
        cr_assert(rp_client_predict(client, NULL));
        WAIT_UNTIL((frame(client), resumptions == cut));
        walk_and_stop(client);
    }
    cr_assert_eq(packs, 1);
}

Test(prediction, is_not_for_a_turn_mode)
{
    rp_client *client = ready_client(SERVER_START("--data", "data")->at);
    rp_client_create(client, "puzzle");
    await(client, RP_NOTICE_SEATED);
    cr_assert_not(rp_client_predict(client, NULL));
}

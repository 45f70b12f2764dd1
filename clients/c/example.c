/* Plays one arena match as a guest, running in circles and swinging.
 *
 *     cc example.c $(pkg-config --cflags --libs riposte) -o example
 *     ./example 127.0.0.1:7780 brawl
 */
#include <riposte.h>

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAME_MS = 16 };

/* The arena's inputs, in the order of its schema. */
enum { HEADING, PACE, FACING, HELD, INPUT_FIELDS };
enum { FULL_TURN = 1024, FULL_PACE = 100, ATTACK = 1 };

typedef enum { GOING_ON, FINISHED, FAILED } progress;

static void print_text(const char *label, const rp_value *map, const char *key)
{
    char text[128];
    rp_value_copy(rp_value_get(map, key), text, sizeof text);
    printf("%s %s.\n", label, text);
}

static void print_hit(const rp_mirror *mirror, const rp_notice *notice)
{
    int hit = rp_mirror_event_kind(mirror, "hit");
    if (notice->event.kind != hit) return;
    const int32_t *fields = notice->event.fields;
    printf("Body %d hit body %d for %d.\n", fields[rp_mirror_event_field(mirror, hit, "attacker")],
           fields[rp_mirror_event_field(mirror, hit, "target")],
           fields[rp_mirror_event_field(mirror, hit, "damage")]);
}

static progress take_notices(rp_client *client, const char *rules)
{
    for (const rp_notice *notice; (notice = rp_client_poll(client));) {
        switch (notice->kind) {
        case RP_NOTICE_READY:
            print_text("Logged in as", notice->value, "name");
            rp_client_join(client, rules);
            break;
        case RP_NOTICE_EVENT: print_hit(rp_client_mirror(client), notice); break;
        case RP_NOTICE_RESULT:
            print_text("The match ended:", notice->value, "ending");
            return FINISHED;
        case RP_NOTICE_ERROR:
        case RP_NOTICE_LEFT:
        case RP_NOTICE_CLOSED: fprintf(stderr, "%s\n", notice->message); return FAILED;
        default: break;
        }
    }
    return GOING_ON;
}

static void play_frame(rp_client *client)
{
    const rp_mirror *mirror = rp_client_mirror(client);
    if (!mirror) return;
    int32_t angle = rp_mirror_tick(mirror) % (FULL_TURN / 4) * 4;
    const int32_t input[INPUT_FIELDS] = {[HEADING] = angle,
                                         [PACE] = FULL_PACE,
                                         [FACING] = angle,
                                         [HELD] = angle < FULL_TURN / 4 ? ATTACK : 0};
    rp_client_input(client, input, INPUT_FIELDS);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "Usage: %s HOST:PORT RULES\n", argv[0]);
        return 2;
    }
    rp_client *client = rp_client_new();
    rp_client_connect(client, argv[1], NULL);

    progress match;
    while ((match = take_notices(client, argv[2])) == GOING_ON) {
        play_frame(client);
        poll(NULL, 0, FRAME_MS); /* a game would draw the mirror here */
    }
    rp_client_free(client);
    return match == FINISHED ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* A bot's way through a campaign: on after a win, again after a loss, and shopping in between. */
#pragma once

#include "clients/c/riposte.h"

typedef struct {
    int64_t account;
    char rules[80]; /* to be played next; "" before the first match */
    int64_t room;   /* that has just ended; 0 if there is none to go on from */
    bool has_won, is_complete;
} rp_quest;

/* The rule set that leads somewhere and that no other leads to, or NULL. */
const rp_value *rp_quest_beginning(const rp_value *all_rules);

void rp_quest_note_seat(rp_quest *quest, const rp_value *seat);
void rp_quest_note_result(rp_quest *quest, const rp_value *result);
/* Asks for the next seat, with the same party if the server still knows it. */
void rp_quest_go_on(rp_quest *quest, rp_client *client, const char *first_rules);

/* Takes a reply that describes the character, and asks to wear or to buy one more thing that would
 * help it. Returns that request, or 0 if there is nothing. */
int64_t rp_quest_outfit(rp_client *client, const rp_value *pack, const rp_value *character);

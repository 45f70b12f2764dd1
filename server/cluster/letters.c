#include "server/cluster/letters.h"

#include "base/memory.h"

#include <stdio.h>
#include <utlist.h>

rp_letter *rp_letter_new(const void *topic, const char *subject, const char *reply_to,
                         rp_buffer content)
{
    rp_letter *letter = rp_alloc(sizeof *letter);
    *letter = (rp_letter){topic, .content = content};
    snprintf(letter->subject, sizeof letter->subject, "%s", subject);
    snprintf(letter->reply_to, sizeof letter->reply_to, "%s", reply_to ? reply_to : "");
    return letter;
}

void rp_letters_free(rp_letter *letters)
{
    rp_letter *each;
    rp_letter *next;
    DL_FOREACH_SAFE (letters, each, next) {
        rp_buffer_free(&each->content);
        free(each);
    }
}

void rp_mailbag_post(rp_mailbag *bag, rp_letter *letter)
{
    if (bag->bytes >= RP_MAILBAG_FULL_BYTES) {
        rp_letters_free(letter);
        return;
    }
    bag->bytes += sizeof *letter + letter->content.size;
    DL_APPEND(bag->letters, letter);
}

rp_letter *rp_mailbag_take_all(rp_mailbag *bag)
{
    rp_letter *letters = bag->letters;
    *bag = (rp_mailbag){0};
    return letters;
}

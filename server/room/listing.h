/* The orders that are answered with `rooms`, each as rp_room_describe has it. */
#pragma once

#include "server/room/desk.h"

/* The public ones that a `list` `request` wants, in order of id: a page, and one more if there is.
 */
rp_clerk rp_clerk_list;
/* Those that are holding a seat for the `account`, and then its suspended matches. */
rp_clerk rp_clerk_unfinished;

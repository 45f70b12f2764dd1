#pragma once

#include "proto/read.h"

/* Fails the test if the guard refuses the message. The result lasts until the next call. */
const rp_object *decode(rp_bytes message);

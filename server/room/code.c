#include "server/room/code.h"

#include <ctype.h>
#include <sodium.h>

rp_code rp_code_draw(void)
{
    static const char unmistakable[] = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
    rp_code code = {0};
    for (int i = 0; i < RP_CODE_LENGTH; i++)
        code.text[i] = unmistakable[randombytes_uniform(sizeof unmistakable - 1)];
    return code;
}

bool rp_code_is(const rp_code *code, rp_bytes typed)
{
    size_t length = 0;
    for (size_t i = 0; i < typed.size; i++) {
        if (isspace(typed.data[i]) || typed.data[i] == '-') continue;
        if (length == RP_CODE_LENGTH || toupper(typed.data[i]) != code->text[length++])
            return false;
    }
    return length == RP_CODE_LENGTH;
}

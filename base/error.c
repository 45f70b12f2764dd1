#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void rp_error_set(rp_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    /* Truncation may split a character, and the sentence may have to travel as UTF-8. */
    error->text[rp_text_valid_size(rp_bytes_of_text(error->text))] = '\0';
}

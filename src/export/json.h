/* Writing JSON values that are valid for any bytes and exact for any number. */
#pragma once

#include "export/output.h"

/* Each byte that is not UTF-8 becomes U+FFFD. */
void tw_json_string(TwOutput *output, TwBytes text);
/* The name, quoted, and a colon. */
void tw_json_key(TwOutput *output, const char *name);
/* A blob is a string of hexadecimal digits; "NaN", "Infinity" and "-Infinity" are strings too. */
void tw_json_value(TwOutput *output, const TwValue *value);

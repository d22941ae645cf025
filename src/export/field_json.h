/* Fields as JSON. */
#pragma once

#include "export/names.h"

TwNames *tw_json_names_new(TwAudience audience);
/* `names` is from tw_json_names_new(). */
void tw_json_field(TwOutput *output, TwNames *names, const TwField *field);

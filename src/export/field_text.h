/* Fields as Babeltrace 2.1 prints them. */
#pragma once

#include "export/names.h"

TwNames *tw_text_names_new(TwAudience audience);
/* `names` is from tw_text_names_new(). Internal members are left out. */
void tw_text_field(TwOutput *output, TwNames *names, const TwField *field);
/* The same, for a caller that has kept the result of tw_names_of_members(). */
void tw_text_structure(TwOutput *output, TwNames *names, const TwField *structure, const TwPhrase *members);

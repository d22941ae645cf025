/* An entry of a text log reads as the line that it was: its message first, and plain. */
#pragma once

#include "views/phrase.h"

/* NULL unless `event`, whose payload is in `fields`, is a log's entry. */
const TwField *log_entry_message(const TwEvent *event, const TwFields *fields);
/* False for a field of its log's format that this entry lacks. */
bool log_entry_has(const TwField *field);
/* For an event's name: a log's entry has the colour of its level. */
Role log_entry_name_role(const TwEventType *type);

/* Takes the first line off `text`, and adds about `limit` bytes of it at most. */
void log_entry_add_line(Phrase *phrase, TwBytes *text, size_t limit);
/* The message's first line, how many more it has, and then the other fields of the payload that say anything.
 */
void log_entry_add_summary(Phrase *phrase, const TwFields *fields, const TwField *message, bool unicode,
                           size_t limit);

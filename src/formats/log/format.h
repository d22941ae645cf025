/* Text logs whose lines have times. */
#pragma once

#include "trace/format.h"

extern const TwFormat log_format;

/* For a file that is no log, words that show why: "line 3 is '...'". NULL if it has no lines of text. */
char *log_quote_file(const char *path);

/* Between these, the calling thread does not read the definitions anew for each file that it tries. */
void log_pin_definitions(void);
void log_unpin_definitions(void);

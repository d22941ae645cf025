/* Text that may come from a trace or a user: showing it, quoting it, and guessing what was meant. */
#pragma once

#include "tracewalk/error.h"

/* For a character beyond ASCII: true if it is a control code, or reorders or breaks a line. */
bool tw_character_acts_on_terminal(gunichar character);
/*
 * Appends `length` bytes as valid UTF-8 that a terminal only displays. Control codes, invalid bytes and
 * characters that reorder or break a line become escapes: \n, \t, \r, \x1b, \xff, \u202e.
 */
void tw_text_append_safe(GString *text, const char *data, size_t length);
char *tw_text_safe(const char *text);
/* Sets an error whose message is safe to show, and returns false. */
bool tw_fail(GError **error, TwErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Makes an error that has been set, such as of a name that is not found, TW_ERROR_USAGE. Returns false. */
bool tw_blame_usage(GError **error);

/* One word of a shell command, quoted only if it must be, and safe to show. */
char *tw_shell_quote(const char *word);

/* The one of the NULL-terminated `names` that `wrong` is probably a slip for, or NULL if none is close. */
const char *tw_nearest_name(const char *wrong, const char *const *names);

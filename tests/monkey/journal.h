/* What the monkey has done lately, printed however the test dies. */
#pragma once

#include <glib.h>

/* `title` says how to run it again. From now on GLib's criticals and warnings are fatal. */
void journal_open(const char *title);
/* If the next entry is very long in coming, that is a hang, and fatal. */
void journal_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
void journal_close(void);

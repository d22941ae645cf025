/* The real terminal. There is one, so it has no handle. */
#pragma once

#include "ui/canvas.h"
#include "ui/theme.h"

/* Takes over the screen. On failure the terminal is untouched. */
bool terminal_open(bool mouse, GError **error);
void terminal_close(void);
/* Gives the terminal back as it was found. Safe in a signal handler. */
void terminal_restore_now(void);
/* Gives the terminal back until terminal_resume(). */
void terminal_pause(void);
/* False while the process is a background job. */
bool terminal_is_ours(void);
/* If the terminal is ours, sets it up again, and makes the next paint a whole one. */
void terminal_resume(void);

/* Where keys come from. */
int terminal_descriptor(void);
bool terminal_has_colour(void);
/* Whether TERM names a console, whose font lacks most of what we draw with. It need not be open. */
bool terminal_is_console(void);
/* Asks for its background colour. If it answers, that comes as input. */
void terminal_ask_background(void);
/* Asks the terminal how large it is now. */
Rect terminal_measure(void);

/* Sends an escape sequence that curses does not know, if the terminal would ignore one that it lacks. */
void terminal_send_sequence(const char *sequence);
/* Takes `canvas`, and sends only what differs from the last paint, which had the same theme. */
void terminal_paint(Canvas *canvas, const Theme *theme, Caret caret);

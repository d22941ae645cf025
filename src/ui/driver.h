/* Driving a browser: input in, a canvas out. The main loop does this, and so do tests. */
#pragma once

#include "ui/input.h"
#include "ui/settings.h"

/* What only the driver can do. */
typedef enum {
	REQUEST_NONE,
	REQUEST_QUIT,
	REQUEST_SUSPEND,
	REQUEST_REDRAW,
} Request;

/* Borrows its arguments. Restores the last position, and then goes to `go_to` unless that is NULL. */
Browser *browser_new(TwWorkspace *workspace, const Settings *settings, const char *go_to, GError **error);
void browser_free(Browser *browser);
bool browser_save_position(Browser *browser, GError **error);

void browser_resize(Browser *browser, int width, int height);
/* Takes over `input`. */
void browser_feed(Browser *browser, Input *input);
/* Call it when background work has moved on, and often while browser_is_waiting(). */
void browser_tick(Browser *browser);
bool browser_is_waiting(const Browser *browser);
/* Gives each request once, but for REQUEST_QUIT, which stays. */
Request browser_take_request(Browser *browser);
/* The whole screen. */
Canvas *browser_draw(Browser *browser, Caret *caret);

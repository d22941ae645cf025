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

/* Borrows its arguments, and what `options` points to. Restores what they leave open of the last position. */
Browser *browser_new(TwWorkspace *workspace, const Settings *settings, const BrowserOptions *options,
                     GError **error);
/* Who hears of the browser's own background work, and must then call browser_tick(). */
void browser_set_listener(Browser *browser, TwListener *listener);
void browser_free(Browser *browser);
bool browser_save_position(Browser *browser, GError **error);

void browser_resize(Browser *browser, int width, int height);
/* Takes over `input`. */
void browser_feed(Browser *browser, Input *input);
/* Call it when background work has moved on, and often while browser_is_waiting(). */
void browser_tick(Browser *browser);
/* Call it every TW_POLL_INTERVAL_MS while this is true. */
bool browser_wants_polls(const Browser *browser);
/* Takes in what a live traceset has gained. True if the screen should be drawn again. */
bool browser_poll(Browser *browser);
/* True for a moment after a renewal, while the screen would show things half made. */
bool browser_is_settling(const Browser *browser);
/* True if browser_tick() has work of its own to go on with: call it again without a pause. */
bool browser_has_work(const Browser *browser);
/* True while any worker runs. */
bool browser_is_busy(const Browser *browser);
/* What the user has asked to copy since the last call, or NULL. */
char *browser_take_copied(Browser *browser);
/* Gives each request once, but for REQUEST_QUIT, which stays. */
Request browser_take_request(Browser *browser);
/* The whole screen. */
Canvas *browser_draw(Browser *browser, Caret *caret);

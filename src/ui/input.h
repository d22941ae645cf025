/*
 * From the bytes that a terminal sends to keys, mouse actions and pastes. Curses is not asked, because the
 * common terminal descriptions leave out drags, pastes and modified keys.
 */
#pragma once

#include "ui/key.h"
#include "ui/view.h"

typedef enum {
	INPUT_KEY,
	INPUT_MOUSE,
	INPUT_PASTE,
	INPUT_BACKGROUND, /* The terminal's answer about its colour. It is not for the browser. */
} InputKind;

typedef struct {
	InputKind kind;
	Key key;
	Mouse mouse; /* In the screen's coordinates. */
	char *paste; /* Valid UTF-8; owned. */
	bool is_light;
} Input;

void input_free(Input *input);

/*
 * Takes the first input off the front of `bytes`; NULL if there is no whole one. With `timed_out`, no more is
 * on its way, so a lone escape is the Esc key and other unfinished input is dropped.
 */
Input *input_decode(GByteArray *bytes, bool timed_out);
/* True if `bytes` holds the start of a paste, whose end may be slow to come. */
bool input_is_pasting(const GByteArray *bytes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

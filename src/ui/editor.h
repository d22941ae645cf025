/* One line of text being edited, with the keys of a shell. */
#pragma once

#include "ui/key.h"

typedef struct {
	GString *text; /* Valid UTF-8, with no control characters. */
	size_t point;  /* A byte offset. */
} Editor;

/* Replaces the text, and goes to its end. */
void editor_set(Editor *editor, const char *text);
/* Line breaks and other controls become spaces, so that a paste never runs anything. */
void editor_insert(Editor *editor, const char *text);
/* False if `key` is not one that edits. */
bool editor_press(Editor *editor, Key key);
